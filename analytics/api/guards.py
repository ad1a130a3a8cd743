"""Who is calling, how much they may send, and how a refusal is worded."""

import json
from base64 import b64decode
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import ValidationError as RuleBroken
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import exceptions
from rest_framework.authentication import BaseAuthentication
from rest_framework.fields import get_error_detail
from rest_framework.parsers import BaseParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import UserRateThrottle

from tutoring.accounts.tokens import owner_of
from tutoring.formats.errors import InputError
from tutoring.formats.limits import MB
from tutoring.models import User

BODY_BYTES = 10 * MB


class TokenAuthentication(BaseAuthentication):
    """`Bearer TOKEN`, or the token as the password of basic authentication, which is all that xAPI clients speak."""

    def authenticate(self, request: Request) -> tuple[User, None] | None:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() not in ("bearer", "basic"):
            return None
        if scheme.lower() == "basic":
            try:
                secret = b64decode(secret).decode().partition(":")[2]
            except ValueError:
                secret = ""
        if user := owner_of(secret.strip()):
            return user, None
        raise exceptions.AuthenticationFailed("This token is unknown, or has been revoked.")

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class, name = TokenAuthentication, "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class Throttle(UserRateThrottle):
    def get_rate(self) -> str:
        return f"{settings.API_RATE}/minute"


class TooLarge(exceptions.APIException):
    status_code = 413
    default_detail = f"The limit for JSON is {BODY_BYTES // MB} MB. Send smaller batches, or upload a file."


class JSONParser(BaseParser):
    media_type = "application/json"

    def parse(self, stream: IO[Any], media_type: str | None = None, parser_context: Any = None) -> Any:
        if len(body := stream.read(BODY_BYTES + 1)) > BODY_BYTES:
            raise TooLarge
        try:
            return json.loads(body, parse_constant=_no_constant)
        except (ValueError, RecursionError) as error:
            raise exceptions.ParseError(f"This is not valid JSON, or is nested too deeply: {error}") from error


def _no_constant(name: str) -> None:
    raise ValueError(f"{name} is not a number")


def handle_error(error: Exception, context: dict[str, Any]) -> Response | None:
    """A broken rule is the caller's mistake, as it is on a form."""
    from rest_framework.views import exception_handler  # That module loads this one.

    if isinstance(error, InputError):
        error = exceptions.ValidationError({"detail": str(error)})
    elif isinstance(error, RuleBroken):
        details = get_error_detail(error)
        error = exceptions.ValidationError(details if isinstance(details, dict) else {"detail": " ".join(details)})
    return exception_handler(error, context)
