"""A program with a token."""

from django.test import Client

from tests.support.courses import account
from tutoring.accounts.tokens import create_token


class Api:
    def __init__(self, course, who="instructor"):
        self.token, self.base = create_token(account(who), "Tests"), f"/api/v1/courses/{course.pk}/"
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.token}"})

    def get(self, path="", **query):
        return self.client.get(path if path.startswith(("/", "http")) else self.base + path, query)

    def send(self, method, path, data=None):
        url = path if path.startswith("/") else self.base + path
        return getattr(self.client, method)(url, data, content_type="application/json")

    def post(self, path, data):
        return self.send("post", path, data)

    def rows(self, path, **query):
        """Every page of a list."""
        page = self.get(path, **query).json()
        rows = page["results"]
        while page["next"]:
            page = self.get(page["next"]).json()
            rows += page["results"]
        return rows
