from contextlib import suppress
from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.db import connection

from kenmap.launcher import preparation, web


class Command(BaseCommand):
    help = "Run one web process, without workers. Run `prepare` first."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        web.add_port_option(parser)
        parser.add_argument("--host", default=web.LOOPBACK, help="the address to listen on (default: %(default)s)")

    def handle(self, host: str, port: int, **options: Any) -> None:
        web.stop_on_signals()
        preparation.require_migrated()
        connection.close()
        with suppress(KeyboardInterrupt), web.listen(port, host) as listener:
            server = web.make_server(listener)
            web.announce(listener, self.stdout)
            server.run()
