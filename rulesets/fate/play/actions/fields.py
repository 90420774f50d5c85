"""Reading a form that sets some of a model's fields and leaves the rest alone."""

from typing import Any, TypeVar

from rulesets.core.play import Params, State

PartT = TypeVar("PartT", bound=State)


def updated(part: PartT, params: Params, *names: str) -> PartT:
    """`part` with each of the named fields that the form sent. The model bounds the numbers."""
    changes: dict[str, Any] = {}
    for name in (name for name in names if name in params):
        field = type(part).model_fields[name]
        if field.annotation is bool:
            changes[name] = params.flag(name)
        elif field.annotation is int:
            low = next(limit.ge for limit in field.metadata if hasattr(limit, "ge"))
            high = next(limit.le for limit in field.metadata if hasattr(limit, "le"))
            changes[name] = params.number(name, low, high, default=0)
        else:
            changes[name] = params.text(name)
    return part.but(**changes)
