"""The web server."""

import errno
import signal
import socket
from argparse import ArgumentTypeError
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser, OutputWrapper
from django.core.wsgi import get_wsgi_application
from django.urls import reverse
from waitress import create_server

from kenmap.launcher.memory import keep_what_is_loaded
from kenmap.launcher.preparation import collect_static_files

LOOPBACK = "127.0.0.1"
THREADS = 8
# Above the limit on an upload, so that a file that is somewhat too large gets Kenmap's own message.
LARGEST_REQUEST = 4 * 2**30


def add_port_option(parser: CommandParser) -> None:
    parser.add_argument("--port", type=port_number, default=8000, help="0 takes any free one (default: %(default)s)")


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text!r} is not a port: give a number up to 65535")
    return int(text)


def listen(port: int, host: str = LOOPBACK) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is in use. Stop what uses it, or choose another with --port.") from error
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}") from error


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()
    return f"http://{host}:{port}"


def announce(listener: socket.socket, out: OutputWrapper) -> None:
    settings.LAST_ADDRESS_FILE.write_text(address(listener))
    out.write(f"Kenmap is running at {address(listener)}/ (Ctrl-C stops it)")
    out.flush()


def stop_on_signals() -> None:
    """Make Ctrl-C and SIGTERM raise KeyboardInterrupt, even in a job that its shell told to ignore Ctrl-C."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)


def make_server(listener: socket.socket) -> Any:
    """A server whose `run()` answers requests until it is interrupted."""
    collect_static_files()
    reverse("courses")  # Imports every view, so that the first visitor does not wait for that.
    keep_what_is_loaded()
    # The proxy alone may say who the visitor is, and only the address that it appended counts.
    proxy = {"trusted_proxy": settings.PROXY_ADDRESS, "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}
    return create_server(
        get_wsgi_application(),
        sockets=[listener],
        threads=THREADS,
        ident="Kenmap",
        asyncore_use_poll=True,
        connection_limit=500,
        max_request_body_size=LARGEST_REQUEST,
        **(proxy if settings.SITE_URL else {}),
    )
