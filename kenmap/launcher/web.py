"""The web server."""

import errno
import signal
import socket
from argparse import ArgumentTypeError

from django.conf import settings
from django.core.management.base import CommandError
from django.core.servers.basehttp import get_internal_wsgi_application
from django.urls import get_resolver
from waitress import create_server

LOOPBACK = "127.0.0.1"
THREADS = 8


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text!r} is not a port: give a number up to 65535")
    return int(text)


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is in use. Stop what uses it, or choose another with --port.") from error
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}") from error


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()
    return settings.SITE_URL or f"http://{host}:{port}"


def stop_on_signals() -> None:
    """Make Ctrl-C and SIGTERM raise KeyboardInterrupt, even in a job that its shell told to ignore Ctrl-C."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)


def run(listener: socket.socket) -> None:
    """Answer requests until interrupted."""
    application = get_internal_wsgi_application()
    get_resolver().reverse_dict  # noqa: B018  Imports every view, so that the first visitor does not wait for that.
    # The proxy alone may say who the visitor is, and only the address that it appended counts.
    proxy = {"trusted_proxy": settings.PROXY_ADDRESS, "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}
    create_server(
        application,
        sockets=[listener],
        threads=THREADS,
        ident="Kenmap",
        asyncore_use_poll=True,
        connection_limit=500,
        max_request_body_size=settings.MAX_REQUEST_BYTES,
        **(proxy if settings.SITE_URL else {}),
    ).run()
