from tests.access.rules import ADMINS, PUBLIC, SIGNED_IN, Route, nothing
from tests.support.courses import account


def an_account(course, who):
    return [account("instructor").pk]


ROUTES = [
    Route("healthz", PUBLIC, nothing),
    Route("setup", PUBLIC, lambda course, who: ["guessed"], status=404),
    Route("password-set", PUBLIC, lambda course, who: ["MQ", "guessed"], status=404),
    Route("password-change", SIGNED_IN, nothing),
    Route("accounts", ADMINS, nothing),
    Route("account-new", ADMINS, nothing),
    Route("account", ADMINS, an_account),
    Route("account-reset", ADMINS, an_account, "post", 302),
    Route("audit", ADMINS, nothing),
]
