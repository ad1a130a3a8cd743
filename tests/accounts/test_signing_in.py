"""The first admin, signing in, and passwords."""

import io
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from tests.support.site import PASSWORD
from tutoring.accounts import links
from tutoring.models import AuditEntry, Role, User

NEW = "walnut lantern meadow"


@pytest.fixture
def ada(db):
    user = User(username="ada", role=Role.ADMIN)
    user.set_password(PASSWORD)
    user.save()
    return user


def sign_in(username="ada", password=PASSWORD, client=None, address="127.0.0.1", **fields):
    fields |= {"username": username, "password": password}
    return (client or Client()).post("/login/", fields, REMOTE_ADDR=address)


def choose_password(link, password=NEW):
    client = Client()
    form = client.get(link, follow=True)
    return client.post(form.request["PATH_INFO"], {"new_password1": password, "new_password2": password})


def test_the_first_admin_link_works_once(client, db):
    assert "no admin yet" in client.get("/login/").text
    link, fields = links.setup_path(), {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}
    assert client.post(link[:-2] + "/", fields).status_code == 404
    assert "too common" in client.post(link, fields | {"password1": "password123", "password2": "password123"}).text
    assert client.post(link, fields, follow=True).context["user"].is_admin
    assert Client().post(link, fields | {"username": "eve"}).status_code == 404
    assert [user.username for user in User.objects.all()] == ["ada"]


def test_links_expire(client, ada, settings):
    link = links.password_path(ada)
    ada.role = Role.INSTRUCTOR
    ada.save()
    assert client.get(links.setup_path()).status_code == 200
    settings.PASSWORD_RESET_TIMEOUT = -1
    assert client.get(links.setup_path()).status_code == 404
    assert client.get(link).status_code == 404


def test_signing_in_ignores_the_case_of_the_name_and_stays_on_the_site(ada):
    assert sign_in(" ADA ", next="/accounts/").url == "/accounts/"
    assert sign_in(next="https://elsewhere.example/").url == "/"
    assert "is wrong" in sign_in(password=PASSWORD.upper()).text
    assert "is wrong" in sign_in(username=PASSWORD).text
    assert list(AuditEntry.objects.order_by("pk").values_list("account", "action")) == [
        ("ada", "login"),
        ("ada", "login"),
        ("ada", "login refused"),
    ]


def test_five_wrong_passwords_lock_one_name_at_one_address_for_a_while(ada):
    statuses = [sign_in(name, "guess").status_code for name in ("ada", "Ada", "ADA", " ada", "adA")]
    assert statuses == [200, 200, 200, 200, 429]
    assert sign_in().status_code == sign_in("aDa").status_code == 429
    assert sign_in("colleague", "guess").status_code == 200
    assert sign_in(address="127.0.0.2").status_code == 302
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=16))
    assert sign_in().status_code == 302


def test_the_only_admin_gets_back_in_from_the_command_line(ada):
    session = Client()
    sign_in(client=session)
    for _ in range(5):
        sign_in(password="forgotten")
    call_command("reset_password", "Ada", stdout=(printed := io.StringIO()))
    link = printed.getvalue().split()[-1]
    assert session.get("/").status_code == 302
    assert choose_password(link).url == "/"
    assert choose_password(link, "another long phrase").status_code == 404
    assert sign_in().status_code == 200
    assert sign_in(password=NEW).status_code == 302
    with pytest.raises(CommandError, match="The admins are: ada"):
        call_command("reset_password", "nobody")


def test_changing_a_password_signs_out_other_browsers(ada):
    here, there = Client(), Client()
    sign_in(client=here), sign_in(client=there)
    fields = {"new_password1": NEW, "new_password2": NEW}
    assert here.post("/password/", fields | {"old_password": "guess"}).status_code == 200
    assert here.post("/password/", fields | {"old_password": PASSWORD}).status_code == 302
    assert (here.get("/").status_code, there.get("/").status_code) == (200, 302)
    here.post("/logout/")
    assert here.get("/").status_code == 302
