"""The Merits step."""

from collections.abc import Iterator

from rulesets.core import Build
from rulesets.core.choices import Adder, Bench, Row, Section, Toggle, paged
from rulesets.core.text import counted
from rulesets.ush.builder.sections.shared import filled
from rulesets.ush.models import Merit
from rulesets.ush.rules import traits
from rulesets.ush.rules.legality import barred


def sections(bench: Bench) -> list[Section]:
    build = bench.build
    listing = bench.listing("merits", build.unbanned(Merit))
    background: list[Row] = []
    people: list[Row] = []
    for merit in listing.items:
        rows = [_merit_row(build, merit), *_copies_held(build, merit)]
        if merit.prompt:
            people += rows
        else:
            background += rows
    found = paged(
        listing,
        Section("merits", "Background", tuple(background)),
        Section(
            "people", "People you know", tuple(people), intro="Take each as often as you like."
        ),
    )
    return filled(found)


def _merit_row(build: Build, merit: Merit) -> Row:
    name = traits.name_of(build, merit.id)
    reason = barred(build, merit.id)
    held = bool(traits.rank_of(build, merit.id))
    control: Adder | Toggle
    if merit.prompt and not reason:
        control = Adder(f"add:{merit.id}", merit.prompt)
    else:
        free = bool(traits.given(build, merit.id))
        control = Toggle(f"rank:{merit.id}", held, disabled=free or (bool(reason) and not held))
    return Row(
        merit.id,
        name,
        control=control,
        summary=merit.summary,
        price=_price(build, merit),
        locked=f"{name} {reason}." if reason else "",
        held=held,
    )


def _price(build: Build, merit: Merit) -> str:
    if build.as_is:
        return ""
    if not merit.picks:
        return "Free"
    return counted(merit.picks, "pick")


def _copies_held(build: Build, merit: Merit) -> Iterator[Row]:
    """A row for each text that the merit is held with, such as the name of a Contact."""
    for trait, _ in build.of_kind("merit"):
        if trait.key == merit.key and trait.detail:
            toggle = Toggle(f"rank:{trait}", value=True)
            yield Row(str(trait), trait.detail, toggle, held=True, indent=True)
