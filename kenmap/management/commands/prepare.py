from typing import Any

from django.core.management.base import BaseCommand

from kenmap.launcher import preparation
from tutoring.accounts.links import site_address


class Command(BaseCommand):
    help = "Bring the database and the static files up to date, for `web` and `worker`. `serve` does this itself."

    def handle(self, **options: Any) -> None:
        preparation.prepare_data()
        preparation.collect_static_files()
        self.stdout.write(preparation.invitation(site_address()) + "Kenmap is ready to start.")
