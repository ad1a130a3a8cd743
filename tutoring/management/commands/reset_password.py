from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from tutoring.accounts import changes, links
from tutoring.models import Role, User


class Command(BaseCommand):
    help = "End an account's password, and print a one-time link for choosing a new one."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username", type=str.lower)

    def handle(self, username: str, **options: Any) -> None:
        user = User.objects.filter(username=username, is_active=True).first()
        if user is None:
            admins = User.objects.filter(role=Role.ADMIN, is_active=True).order_by("username")
            names = ", ".join(admin.username for admin in admins) or "none yet; `serve` prints a link to create one"
            raise CommandError(f"No active account is called {username}. The admins are: {names}.")
        changes.reset_password(user, by=None)
        self.stdout.write(f"Choose a new password for {username} with this one-time link:")
        self.stdout.write(links.site_address() + links.password_path(user))
