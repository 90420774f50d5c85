"""A builder's fields as a browser holds them, for telling what a page that is behind showed."""

from collections.abc import Iterable
from dataclasses import dataclass

from rulesets.core.choices import Control, Pick, Section


@dataclass(frozen=True)
class Shown:
    """A field as its step shows it. `value` is written as the page would send it."""

    label: str
    control: Control
    value: str


def shown_among(sections: Iterable[Section], name: str, title: str) -> Shown | None:
    """A choice among several rows is labelled by its section, or else with the `title`."""
    found = None
    for section in sections:
        for row in section.rows:
            control = row.control
            if control is None or control.field != name:
                continue
            if not isinstance(control, Pick):
                return Shown(row.label, control, as_sent(control))
            if control.value or found is None:
                chosen = control.option if control.value else ""
                found = Shown(section.title or title, control, chosen)
    return found


def as_sent(control: Control) -> str:
    """A control's value as a browser would send it."""
    if isinstance(control.value, bool):
        return str(int(control.value))
    return str(control.value)
