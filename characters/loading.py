"""Reading characters into builds, in the same few queries for one as for a whole party."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, cast
from uuid import UUID

from django.db.models import Count, Max, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from characters.models import AdvanceRequest, Character, Gear, LedgerEntry, LedgerLine, Trait
from characters.rules import rules_of
from rulesets.core import Build, Code, Item, Past
from rulesets.core.build import Amounts, Kind
from rulesets.core.play import Scene
from rulesets.core.traits import TraitId

ITEM_FIELDS = tuple(Item.model_fields)


@dataclass(frozen=True)
class Loaded:
    """`build.balances` is what is free to spend: the ledger's sum less what is `reserved`."""

    character: Character
    build: Build
    reserved: Amounts = field(default_factory=dict)

    def releasing(self, cost: Amounts) -> Build:
        """The build with one request's reservation handed back."""
        balances = self.build.balances
        return replace(self.build, balances={c: n + cost.get(c, 0) for c, n in balances.items()})

    @property
    def held(self) -> Amounts:
        return self.releasing(self.reserved).balances


def load(character: Character, *, pace: bool = False) -> Loaded:
    return load_many([character], pace=pace)[character.pk]


def load_many(characters: Iterable[Character], *, pace: bool = False) -> dict[UUID, Loaded]:
    """With `pace`, builds also know what only the pricing of an advance needs."""
    everyone = {character.pk: character for character in characters}
    playing = [pk for pk, character in everyone.items() if not character.is_draft]
    traits, gear = _traits(list(everyone)), _gear(list(everyone))
    sums, reserved, pasts = _sums(playing), _reserved(playing), _pasts(playing)
    raised = _raised(playing) if pace else {}
    parties = _parties(everyone.values()) if pace else {}
    loaded = {}
    for pk, character in everyone.items():
        build = _draft(character, traits[pk], gear[pk])
        if not character.is_draft:
            created = {trait: rank for trait, _, rank, _ in traits[pk] if rank}
            currencies = (currency.key for currency in character.game.currencies)
            build = replace(
                build,
                in_play=True,
                balances={key: sums[pk][key] - reserved[pk][key] for key in currencies},
                past=replace(pasts[pk], created=created, raised=frozenset(raised.get(pk, ()))),
                party=parties.get(character.campaign_id, {}),
            )
        loaded[pk] = Loaded(character, build, dict(reserved[pk]))
    return loaded


TraitRow = tuple[str, int, int, str]  # id, rank, rank at creation, note


def _draft(character: Character, rows: Sequence[TraitRow], gear: Sequence[Item]) -> Build:
    return Build(
        rules_of(character.rules_id),
        name=str(character),
        kind=cast(Kind, character.kind),
        notes={trait: note for trait, _, _, note in rows if note},
        gear=tuple(gear),
        as_is=character.as_is,
        balances=character.opening,
        play=character.play,
    ).with_ranks((trait, rank) for trait, rank, _, _ in rows if rank)


def _traits(ids: Sequence[UUID]) -> Mapping[UUID, list[TraitRow]]:
    found = defaultdict(list)
    rows = Trait.objects.filter(character__in=ids).order_by("position", "id")
    columns = ("character", "kind", "key", "detail", "rank", "created_rank", "note")
    for pk, kind, key, detail, rank, created, note in rows.values_list(*columns):
        found[pk].append((str(TraitId(kind, key, detail)), rank, created, note))
    return found


def _gear(ids: Sequence[UUID]) -> Mapping[UUID, list[Item]]:
    found = defaultdict(list)
    rows = Gear.objects.filter(character__in=ids).order_by("position")
    for pk, *values in rows.values_list("character", *ITEM_FIELDS):
        found[pk].append(Item(**dict(zip(ITEM_FIELDS, values, strict=True))))
    return found


def _sums(ids: Sequence[UUID]) -> Mapping[UUID, Counter[str]]:
    found: dict[UUID, Counter[str]] = defaultdict(Counter)
    if ids:
        lines = LedgerLine.objects.filter(character__in=ids, currency__gt="").order_by()
        for pk, currency, total in lines.values_list("character", "currency").annotate(
            Sum("amount")
        ):
            found[pk][currency] = int(total)
    return found


def _reserved(ids: Sequence[UUID]) -> Mapping[UUID, Counter[str]]:
    found: dict[UUID, Counter[str]] = defaultdict(Counter)
    if ids:
        pending = AdvanceRequest.objects.filter(payer__in=ids, status="pending")
        for pk, cost in pending.values_list("payer", "cost"):
            found[pk].update(cost)
    return found


def _standing(without: int | None = None) -> QuerySet[LedgerEntry]:
    entries = LedgerEntry.objects.filter(reversal=None)
    return entries if without is None else entries.exclude(pk=without)


def _session_end(character: str) -> Coalesce:
    """The place in a character's ledger where a game session last ended."""
    ends = _standing().filter(character=OuterRef(character), ends_session=True)
    return Coalesce(Subquery(ends.order_by("-sequence").values("sequence")[:1]), 0)


def _pasts(ids: Sequence[UUID], without: int | None = None) -> Mapping[UUID, Past]:
    found: dict[UUID, Past] = defaultdict(Past)
    if not ids:
        return found
    named = _standing(without).filter(~Q(name=""), character__in=ids)
    grouped = named.values_list("character", "kind", "name")
    for pk, kind, name, count, last in grouped.annotate(Count("pk"), last=Max("sequence")).order_by(
        "last"
    ):
        past = found[pk]
        if kind == LedgerEntry.Kind.AWARD:
            found[pk] = replace(past, awards={**past.awards, name: count}, last_award=name)
            continue
        code, _, trait = name.partition(" ")
        # Leave to go faster lasts until the game session ends, as the limit itself does.
        later_ends = _standing(without).filter(character=pk, ends_session=True, sequence__gt=last)
        if code != Code.TOO_FAST or not later_ends.exists():
            found[pk] = replace(past, waived=past.waived | {(code, trait)})
    return found


def past_without(loaded: Loaded, entry: LedgerEntry) -> Past:
    """The summary as it would stand with one entry undone."""
    pk = loaded.character.pk
    return replace(_pasts([pk], entry.pk)[pk], created=loaded.build.past.created)


def _raised(ids: Sequence[UUID]) -> Mapping[UUID, list[str]]:
    found = defaultdict(list)
    advances = _standing().filter(
        character__in=ids, kind=LedgerEntry.Kind.ADVANCE, sequence__gt=_session_end("character")
    )
    for pk, trait in advances.filter(lines__trait__gt="").values_list("character", "lines__trait"):
        found[pk].append(trait)
    return found


def in_play() -> QuerySet[Character]:
    return Character.objects.filter(status=Character.Status.ACTIVE, deleted_at=None)


def _parties(characters: Iterable[Character]) -> Mapping[UUID | None, dict[str, int]]:
    kinds = {kind for character in characters for kind in character.game.party_kinds}
    campaigns = {character.campaign_id for character in characters} - {None}
    found: dict[UUID | None, dict[str, int]] = defaultdict(dict)
    if kinds and campaigns:
        party = in_play().filter(campaign__in=campaigns, kind=Character.Kind.PLAYER)
        rows = Trait.objects.filter(character__in=party, kind__in=kinds)
        for campaign, kind, total in rows.values_list("character__campaign", "kind").annotate(
            Sum("rank")
        ):
            found[campaign][kind] = total
    return found


def companions(character: Character) -> QuerySet[Character]:
    """The rest of the party and its ships. Outside a campaign, a pilot and the pilot's ships."""
    others = in_play().exclude(pk=character.pk).exclude(kind=Character.Kind.NPC)
    if character.campaign_id:
        others = others.filter(campaign=character.campaign_id)
    else:
        others = others.filter(Q(parent=character.pk) | Q(pk=character.parent_id), campaign=None)
    return others.select_related("campaign").order_by("created_at")


def shared_play(character: Character) -> dict[str, Any]:
    state: dict[str, Any] = (
        character.campaign.shared_play if character.campaign else character.solo_play
    )
    return state


def scene_of(loaded: Loaded, others: Iterable[Loaded] = (), *, as_gm: bool = False) -> Scene:
    return Scene(
        loaded.build,
        id=str(loaded.character.pk),
        shared=shared_play(loaded.character),
        others={str(other.character.pk): other.build for other in others if other is not loaded},
        as_gm=as_gm,
    )
