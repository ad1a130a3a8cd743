"""Admins' care of accounts, and the audit log."""

from django.test import Client

from tests.accounts.test_signing_in import NEW, choose_password, sign_in
from tests.support.courses import account, download
from tutoring.models import User


def create(admin, username="Grace", role="researcher"):
    return admin.post("/accounts/new/", {"username": username, "name": "<b>Grace</b>", "role": role}, follow=True)


def test_a_new_account_gets_a_link_and_no_password(admin):
    created = create(admin)
    assert "<b>Grace" not in created.text
    assert sign_in("grace", "").status_code == 200
    assert choose_password(created.context["link"]).url == "/"
    assert sign_in("grace", NEW).status_code == 302
    assert "link" not in admin.get(created.request["PATH_INFO"]).context
    assert "already exists" in create(admin, "GRACE").text
    assert User.objects.get(username="grace").role == "researcher"


def test_a_reset_ends_the_password_and_earlier_links(admin):
    first = create(admin).context["link"]
    reset = f"/accounts/{User.objects.get(username='grace').pk}/reset/"
    second = admin.post(reset, follow=True).context["link"]
    assert choose_password(first).status_code == 404
    assert choose_password(second).status_code == 302
    admin.post(reset)
    assert sign_in("grace", NEW).status_code == 200


def test_a_deactivated_account_is_out_at_once(admin):
    choose_password(create(admin).context["link"])
    sign_in("grace", NEW, grace := Client())
    assert grace.get("/").status_code == 200
    admin.post(f"/accounts/{User.objects.get(username='grace').pk}/", {"username": "grace", "role": "researcher"})
    assert grace.get("/").status_code == 302
    assert sign_in("grace", NEW).status_code == 200


def test_admins_cannot_lock_themselves_out(admin):
    own = f"/accounts/{account('admin').pk}/"
    assert admin.post(own, {"username": "admin", "name": "Ada", "role": "researcher"}).status_code == 302
    assert admin.post(f"{own}reset/").status_code == 403
    user = account("admin")
    assert (user.name, user.is_admin, user.is_active) == ("Ada", True, True)


def test_the_audit_log_is_newest_first_and_downloads_as_searched(admin):
    choose_password(create(admin).context["link"])
    log = download(admin, "/audit/", "audit")
    actions = [action for action in log.action if action != "download"]
    assert actions == ["login", "password set", "account created"]
    assert "grace: researcher" in admin.get("/audit/").text
    assert list(download(admin, "/audit/", "audit", **{"audit-search": "password"}).account) == ["grace"]


def test_every_page_forbids_other_hosts_and_inline_scripts(admin):
    for response in (Client().get("/login/"), admin.get("/"), admin.get("/no/such/page/")):
        policy = dict(part.strip().split(" ", 1) for part in response["Content-Security-Policy"].split(";"))
        assert policy["default-src"] == "'self'"
        assert "script-src" not in policy
        assert policy["frame-ancestors"] == "'none'"
        assert set(" ".join(policy.values()).split()) <= {"'self'", "'none'", "'unsafe-inline'", "data:", "blob:"}
