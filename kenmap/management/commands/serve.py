from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser
from django.db import connection

from kenmap.launcher import preparation, supervisor, web
from tutoring import jobs
from tutoring.jobs.recovery import recover_abandoned


class Command(BaseCommand):
    help = "Set up what is missing, then run the site and its background workers on this computer."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        web.add_port_option(parser)
        parser.add_argument("--demo", action="store_true", help="add a simulated course that is ready to explore")

    def handle(self, port: int, demo: bool, **options: Any) -> None:
        web.stop_on_signals()
        with suppress(KeyboardInterrupt), preparation.sole_use_of_data_folder(), web.listen(port) as listener:
            self.stderr.write(f"Starting Kenmap, with its data in {settings.DATA_DIR}", style_func=str)
            preparation.prepare_data()
            recover_abandoned(blame=False)
            with supervisor.workers([jobs.FAST, jobs.SLOW]):
                if demo:
                    from analytics.demo import install

                    install()
                server = web.make_server(listener)
                self.stdout.write(preparation.invitation(settings.SITE_URL or web.address(listener)), ending="")
                web.announce(listener, self.stdout)
                connection.close()
                server.run()
        self.stderr.write("Kenmap has stopped.", style_func=str)
