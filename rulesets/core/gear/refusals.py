"""Why numbers that were typed for an item cannot be used, in plain sentences."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from rulesets.core.build import Rules
from rulesets.core.content import Entry
from rulesets.core.errors import BadInput
from rulesets.core.shapes import Shape, Slot, shape_of


def model_for(rules: Rules, kind: str, numbers: Mapping[str, Any]) -> type[Entry]:
    """A kind's model. It refuses numbers that the kind does not have."""
    found = rules.ruleset.gear.kinds.get(kind)
    if found is None:
        raise BadInput(f"{rules.ruleset.name} has no numbers for gear of this kind.")
    if strange := numbers.keys() - found.fields.keys():
        names = ", ".join(found.fields)
        raise BadInput(f"{min(strange)[:100]!r} is not one of its numbers: {names}.")
    return found.model


def refusals(
    rules: Rules, base: str, numbers: Mapping[str, Any], *, whole: bool = True
) -> dict[str, str]:
    """A sentence for each field that a kind's model refuses.

    A rule that spans fields is laid at the last of those that it takes to break it. It is judged
    only if the numbers are `whole`.
    """
    kind, _, key = base.partition(":")
    model = model_for(rules, kind, numbers)
    listed = rules.content.find(kind, key)
    start = dict(listed) if listed else {"key": "own", "name": "own"}

    def refused(values: Mapping[str, Any]) -> dict[str, str]:
        try:
            model.model_validate(start | dict(values))
        except ValidationError as error:
            return _in_plain_words(rules, model, error)
        return {}

    found = refused(numbers)
    if "" not in found:
        return found
    if not whole:
        return {}
    needed = dict(numbers)
    for name in numbers:
        others = {other: value for other, value in needed.items() if other != name}
        if refused(others) == found:
            needed = others
    return {next(reversed(needed), ""): found[""]}


def first_refusal(rules: Rules, base: str, numbers: Mapping[str, Any]) -> BadInput:
    """For numbers that were refused where there is no form. It names the field as files do."""
    for name, sentence in refusals(rules, base, numbers).items():
        return BadInput(f"{name}: {sentence}" if name else sentence)
    return BadInput("Those numbers cannot be used.")


def _in_plain_words(rules: Rules, model: type[Entry], error: ValidationError) -> dict[str, str]:
    found: dict[str, str] = {}
    for one in error.errors(include_url=False):
        name = str(one["loc"][0]) if one["loc"] else ""
        sentence = "That cannot be used here."
        if one["type"] == "value_error":  # the game's own words
            reason = one["msg"].removeprefix("Value error, ").rstrip(".")
            sentence = f"{reason[:1].upper()}{reason[1:]}."
        elif name in model.model_fields:
            shape = shape_of(rules.ruleset.homebrew, model.kind, name, model.model_fields[name])
            sentence = _wanted_in(shape, one["loc"][1:])
        found.setdefault(name, sentence)
    return found


def _wanted_in(shape: Shape, place: tuple[int | str, ...]) -> str:
    """`place` leads to the part of a list or a table that was refused, if it was only a part."""
    if shape.form != "one" and not place:
        noun = "table" if shape.form == "table" else "list"
        return f"Give a {noun} of at most {shape.most:,}."
    slot = shape.slots[-1]
    if shape.form == "records":
        slot = next((one for one in shape.slots if one.name == place[-1]), slot)
    if slot.type == "choice":
        return f"Choose one of: {', '.join(map(str, slot.choices))}."
    if slot.type == "flag":
        return "Give true or false."
    if slot.type in ("text", "ref"):
        return f"Give text of {slot.low} to {slot.high:,} characters."
    return asked_for(slot)


def asked_for(slot: Slot) -> str:
    """What a form tells someone who has put the wrong thing in a slot, or nothing."""
    if slot.type == "number":
        return f"Enter a whole number from {slot.low:,} to {slot.high:,}."
    if slot.type == "text":
        return "Fill this in."
    return "Choose one from the list."
