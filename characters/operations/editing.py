"""Saving a draft or a basket, a field at a time. An illegal result always saves."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db import transaction

from characters.access import Need, Seat
from characters.loading import Loaded, load, load_many
from characters.models import Basket, Character, SecretNote
from characters.models.character import NAME_LENGTH, STORY_LENGTH
from characters.operations.locks import lock_seat, require_active
from characters.operations.storing import store, touch
from characters.quoting import funded
from rulesets.core import BadInput, Build
from rulesets.core.build import differences
from rulesets.core.choices import Bench
from rulesets.core.gear import edit_gear
from rulesets.core.text import line, paragraphs

Edits = Sequence[tuple[str, str]]


class Stale(BadInput):
    """The page that sent an edit no longer shows what is stored."""


@dataclass(frozen=True)
class Page:
    """Who is editing: an open page's own token, and the revision it last saw."""

    token: str = ""
    revision: int | None = None

    def check(self, revision: int, editor: str) -> None:
        # A page whose last reply was lost is behind only by its own edit, and may go on.
        if self.revision not in (None, revision) and not (self.token and self.token == editor):
            raise Stale("This was changed on another page, so your last change was not saved.")


NO_PAGE = Page()


@dataclass(frozen=True)
class Edited:
    character: Character
    before: Bench
    after: Bench
    revision: int
    caught_up: bool  # whether the page was showing `before`
    errors: Mapping[str, str]
    basket: Basket | None = None


def _apply(
    bench: Bench, edits: Edits, own: Callable[[Bench, str, str], Build | None]
) -> tuple[Bench, dict[str, str]]:
    """Each edit in turn. One that cannot be read is reported, and the others still count."""
    errors = {}
    for name, value in edits:
        try:
            build = own(bench, name, value) or bench.build.ruleset.edit(bench, name, value)
        except BadInput as error:
            errors[name] = str(error)
        else:
            bench = replace(bench, build=build)
    return bench, errors


def write_secret(character: Character, text: str) -> None:
    text = paragraphs(text, STORY_LENGTH, "The secret note")
    SecretNote.objects.update_or_create(character=character, defaults={"text": text})


@transaction.atomic
def edit_draft(seat: Seat, edits: Edits, page: Page = NO_PAGE) -> Edited:
    seat, _ = lock_seat(seat, Need.EDIT, campaign=False)
    character = seat.character
    if not character.is_draft:
        raise Stale(f"{character} has been approved, so further changes are advances.")
    page.check(character.revision, character.editor)
    caught_up = page.revision == character.revision
    fields: dict[str, Any] = {}

    def own(bench: Bench, name: str, value: str) -> Build | None:
        if name == "name":
            fields["name"] = line(value, NAME_LENGTH, "The name")
        elif name == "story":
            fields["story"] = paragraphs(value, STORY_LENGTH, "The story")
        elif name == "secret" and seat.manages:
            write_secret(character, value)
        else:
            return edit_gear(bench.build, name, value) if name.startswith("gear:") else None
        return bench.build

    before = Bench(load(character).build)
    after, errors = _apply(before, edits, own)
    store(character, before.build, after.build)
    kept = {"opening": dict(after.build.balances), "play": dict(after.build.play)}
    fields |= {name: value for name, value in kept.items() if value != getattr(character, name)}
    touch(character, editor=page.token, **fields)
    return Edited(character, before, after, character.revision, caught_up, errors)


def basket_bench(subject: Loaded, payer: Loaded, basket: Basket) -> Bench:
    """A basket laid over its character, without any raise whose starting point has moved."""
    base = funded(subject, payer)
    wanted = {t: rank for t, start, rank in basket.changes if base.rank(t) == start}
    return Bench(base.with_ranks(wanted), base)


def basket_targets(bench: Bench, basket: Basket) -> dict[str, int]:
    """The changes in the order that they will be priced."""
    assert bench.base is not None
    found = differences(bench.base, bench.build)
    chosen = {trait: found[trait] for trait, _, _ in basket.changes if trait in found} | found
    return dict(bench.base.ruleset.arrange(bench.base, chosen))


def basket_of(character: Character) -> Basket:
    return Basket.objects.filter(character=character).first() or Basket(character=character)


@transaction.atomic
def edit_basket(seat: Seat, payer: Character, edits: Edits, page: Page = NO_PAGE) -> Edited:
    seat, _ = lock_seat(seat, Need.EDIT, campaign=False)
    character = seat.character
    require_active(character)
    basket = basket_of(character)
    page.check(basket.revision, basket.editor)
    caught_up = page.revision == basket.revision
    loaded = load_many([payer, character], pace=True)
    before = basket_bench(loaded[character.pk], loaded[payer.pk], basket)
    base = before.base
    assert base is not None
    flags = {f"flag:{flag.key}": flag.key for flag in character.game.flags}

    def own(bench: Bench, name: str, value: str) -> Build | None:
        if name in flags:
            basket.flags[flags[name]] = value == "1"
            return bench.build
        return base if name == "empty" else None

    after, errors = _apply(before, edits, own)
    if after.build.notes != base.notes:  # a player's own words need no approval
        store(character, base, replace(base, notes=after.build.notes))
        touch(character)
    basket.changes = [[t, base.rank(t), rank] for t, rank in basket_targets(after, basket).items()]
    basket.revision, basket.editor = basket.revision + 1, page.token
    basket.save(force_insert=basket._state.adding)
    return Edited(character, before, after, basket.revision, caught_up, errors, basket)
