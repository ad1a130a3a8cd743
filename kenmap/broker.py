"""Kombu's SQLAlchemy transport, made fit to be the broker of a site that runs for months on one SQLite file."""

from typing import Any

from kombu.transport import sqlalchemy


class Channel(sqlalchemy.Channel):
    def _get(self, queue: str, timeout: float | None = None) -> Any:
        """Take a message, and delete its row: Kombu only hides it."""
        message = super()._get(queue)  # type: ignore[no-untyped-call]
        self.session.query(self.message_cls).filter_by(visible=False).delete(synchronize_session=False)
        self.session.commit()
        return message


class Transport(sqlalchemy.Transport):
    Channel = Channel
    polling_interval = 0.1
