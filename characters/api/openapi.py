"""Adds each operation's error replies to the OpenAPI document, going by what it takes."""

from typing import Any

from ninja import NinjaAPI
from ninja.openapi.schema import OpenAPISchema

from characters.api.errors import MEANINGS, Error

SHAPES = "#/components/schemas/"


def _body_fields(operation: dict[str, Any], shapes: dict[str, Any]) -> set[str]:
    if "requestBody" not in operation:
        return set()
    reference = operation["requestBody"]["content"]["application/json"]["schema"]["$ref"]
    return set(shapes[reference.removeprefix(SHAPES)]["properties"])


def _statuses(method: str, operation: dict[str, Any], shapes: dict[str, Any]) -> list[int]:
    parameters = operation["parameters"]
    names_a_thing = any(parameter["name"] in ("id", "campaign") for parameter in parameters)
    acts_for_someone = any(parameter["name"] == "target" for parameter in parameters)
    has_query = any(parameter["in"] == "query" for parameter in parameters)
    fields = _body_fields(operation, shapes)
    possible = {
        400: bool(fields),
        401: True,
        403: names_a_thing and (method == "post" or acts_for_someone),
        404: names_a_thing,
        408: method == "post",
        409: "key" in fields or "revision" in fields,
        413: method == "post",
        422: method == "post" or has_query,
        429: True,
        500: True,
        503: True,
    }
    return [status for status, can_happen in possible.items() if can_happen]


class DocumentedAPI(NinjaAPI):
    def get_openapi_schema(self, *args: Any, **kwargs: Any) -> OpenAPISchema:
        document = super().get_openapi_schema(*args, **kwargs)
        shapes = document["components"]["schemas"]
        error = Error.model_json_schema(ref_template=SHAPES + "{model}")
        shapes.update(error.pop("$defs"), Error=error)
        content = {"application/json": {"schema": {"$ref": f"{SHAPES}Error"}}}
        for methods in document["paths"].values():
            for method, operation in methods.items():
                for status in _statuses(method, operation, shapes):
                    reply = {"description": MEANINGS[status], "content": content}
                    operation["responses"][status] = reply
        return document
