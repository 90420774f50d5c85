"""The exceptions that carry a sentence for the user."""

from pydantic import ValidationError


class BadInput(ValueError):
    """Input that cannot be used, or an action the rules refuse. The message names the cause."""


class BadField(BadInput):
    """What was typed in one `field` of a form cannot be used."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


def first_error(error: ValidationError, subject: str = "") -> BadInput:
    """One line for the first thing that a pydantic model refused."""
    found = error.errors(include_url=False)[0]
    place = ".".join(str(part)[:60] for part in (subject, *found["loc"]) if part != "")
    if found["type"] == "extra_forbidden":
        reason = "this name is not one that Holosheet knows; check its spelling"
    else:
        reason = found["msg"].removeprefix("Value error, ").rstrip(".")
    return BadInput(f"{place}: {reason}." if place else f"{reason}.")
