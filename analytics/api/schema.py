"""The OpenAPI schema, and the page that shows it."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView


@cache
def openapi() -> dict[str, Any]:
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]


class Schema(APIView):
    @extend_schema(exclude=True)
    def get(self, request: Request) -> Response:
        return Response(openapi())


def viewer(request: HttpRequest) -> HttpResponse:
    return render(request, "api/viewer.html")
