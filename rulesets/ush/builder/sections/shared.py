"""What the pages of several steps have in common."""

from collections.abc import Iterable, Mapping

from rulesets.core import Build, Entry
from rulesets.core.choices import Pick, Row, Section
from rulesets.ush.rules.legality import barred


def filled(sections: Iterable[Section]) -> list[Section]:
    """The sections that have something to draw."""
    return [section for section in sections if section.rows or section.template]


def card(build: Build, entry: Entry, facts: Mapping[str, object]) -> Row:
    """One of several entries that exclude each other. A fact that is 0 is left out."""
    held = bool(build.rank(entry.id))
    reason = barred(build, entry.id)
    return Row(
        entry.id,
        entry.name,
        control=Pick(f"pick:{entry.kind}", entry.id, held, disabled=bool(reason) and not held),
        summary=entry.summary,
        facts=tuple((label, str(fact)) for label, fact in facts.items() if fact),
        locked=f"{entry.name} {reason}." if reason else "",
        held=held,
    )
