"""The OpenAPI document as a page of our own, with no script."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from characters.api.errors import MEANINGS
from characters.api.root import api, read_only

Json = Mapping[str, Any]


def _type(schema: Json) -> str:
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        return " or ".join(map(_type, schema["anyOf"]))
    if "prefixItems" in schema:
        return f"[{', '.join(map(_type, schema['prefixItems']))}]"
    if "items" in schema:
        return f"list of {_type(schema['items'])}"
    return str(schema.get("format") or schema.get("type", "anything"))


def _content(part: Json) -> str:
    return _type(part["content"]["application/json"]["schema"]) if "content" in part else ""


def _operations(document: Json) -> Iterator[Json]:
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            yield {
                "tag": operation["tags"][0],
                "call": f"{method.upper()} {path}",
                "about": operation.get("description", ""),
                "query": [p["name"] for p in operation["parameters"] if p["in"] == "query"],
                "takes": _content(operation.get("requestBody", {})),
                "gives": _content(next(iter(operation["responses"].values()))),
                "errors": [status for status in operation["responses"] if status >= 400],
            }


def _fields(schema: Json) -> list[tuple[str, str, bool, str]]:
    required = schema.get("required", ())
    return [
        (name, _type(field), name in required, field.get("description", ""))
        for name, field in schema.get("properties", {}).items()
    ]


@read_only
def page(request: HttpRequest) -> HttpResponse:
    document = api.get_openapi_schema()
    shapes = {name: _fields(s) for name, s in sorted(document["components"]["schemas"].items())}
    context = {
        "about": api.description,
        "operations": list(_operations(document)),
        "errors": MEANINGS,
        "shapes": shapes,
    }
    return render(request, "api/docs.html", context)
