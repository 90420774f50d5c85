"""The cards of the character and of each extra, and the rows of skills, which several tabs draw."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.core import Build, Value
from rulesets.core.lists import Listing, Window, keys_in
from rulesets.core.play import Panel
from rulesets.core.traits import TraitId
from rulesets.fate.models import Extra, Stunt
from rulesets.fate.play import (
    checks,
    invokes,
    spies,
    tracks,
    travel,
)
from rulesets.fate.play.invokes import Aspect
from rulesets.fate.play.state import PlayState
from rulesets.fate.play.tracks import ConsequenceSlot, StressTrack
from rulesets.fate.rules import dice, ladder, traits, values
from rulesets.fate.rules.dice import Odds
from rulesets.fate.rules.traits import ARMY, SPIES, STARSHIP


@dataclass(frozen=True, slots=True, kw_only=True)
class SkillRow:
    """`value` is the skill whose rating is rolled, which for Fight may be Lightsaber.

    A skill that is never rolled has no `odds`.
    """

    id: str
    name: str
    value: str
    rating: int
    odds: Odds | None

    @property
    def word(self) -> str:
        return ladder.word(self.rating)

    @property
    def shown(self) -> str:
        return ladder.signed(self.rating)


@dataclass(frozen=True, kw_only=True)
class StuntRow(Panel):
    name: str
    text: str
    bonus: str
    reminder: str = ""


@dataclass(frozen=True, kw_only=True)
class OwnerCard(Panel):
    """The aspects, stress, consequences and stunts of the character or of one extra."""

    id: str
    taken_out: bool
    aspects: Sequence[Aspect]
    tracks: Sequence[StressTrack]
    slots: Sequence[ConsequenceSlot]
    stunts: Sequence[StuntRow]
    may_purge: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class FoundingRoll:
    """A skill that can found a new backup base."""

    skill: str
    name: str
    odds: Odds


@dataclass(frozen=True, slots=True, kw_only=True)
class NetworkCard:
    """What a spy network's stunts add to its card."""

    backup: bool
    founding: Sequence[FoundingRoll]
    police_state: bool
    purges: Sequence[tuple[str, str]]


@dataclass(frozen=True, kw_only=True)
class ExtraCard(OwnerCard):
    """Only a starship has a `journey`, an army `tokens`, and spies a `network`."""

    extra: Extra
    name: str
    held: bool
    skills: Listing[SkillRow]
    journey: travel.Journey | None
    tokens: Value | None
    network: NetworkCard | None


def owner_card(build: Build, state: PlayState, *, owner: str, group: str) -> OwnerCard:
    aspects = invokes.every_aspect(build, state)
    stunts = []
    for trait, rank in build.of_kind("stunt"):
        if traits.extra_of(build, str(trait)) == group:
            stunts.append(_stunt_row(build, trait, rank))
    return OwnerCard(
        id=owner,
        taken_out=owner in state.taken_out,
        aspects=[one for one in aspects.values() if one.owner == owner],
        tracks=[track for track in tracks.tracks(build, state).values() if track.owner == owner],
        slots=[slot for slot in tracks.slots(build, state).values() if slot.owner == owner],
        stunts=stunts,
        may_purge=group == SPIES and build.rank(spies.POLICE_STATE) > 0,
    )


def extra_card(build: Build, state: PlayState, extra: Extra, window: Window) -> ExtraCard:
    return ExtraCard(
        **vars(owner_card(build, state, owner=extra.id, group=extra.key)),
        extra=extra,
        name=traits.extra_name(build, extra),
        held=traits.has_extra(build, extra.key),
        skills=skill_rows(build, state, extra.key, window),
        journey=travel.journey(build, state.ship) if extra.key == STARSHIP else None,
        tokens=values.tokens(build) if extra.key == ARMY else None,
        network=_network_card(build) if extra.key == SPIES else None,
    )


def skill_rows(build: Build, state: PlayState, group: str, window: Window) -> Listing[SkillRow]:
    """A group's skills, best first, each with its odds against the roller's opposition."""
    rollable = checks.rollable(build, group)
    selected = checks.selected(build, state)
    pinned = build.named_keys | keys_in([selected])
    listing = traits.skills_listed(build, group, window, "skills", pinned)
    rows = []
    for trait in sorted(listing.items, key=build.rank, reverse=True):
        if trait == checks.FIGHT and state.roller.sabers:
            name = "Fight, as Lightsaber"
            value = checks.LIGHTSABER
        else:
            name = traits.short_name(build, trait)
            value = trait
        rating = build.rank(value)
        if trait not in rollable:
            odds = None
        elif trait == selected:
            odds = checks.prepared(build, state, trait).odds
        else:
            odds = dice.odds(rating - state.roller.against, state.roller.opposed)
        rows.append(SkillRow(id=trait, name=name, value=value, rating=rating, odds=odds))
    return Listing(rows, listing.paging)


def _stunt_row(build: Build, trait: TraitId, rank: int) -> StuntRow:
    name = traits.name(build, str(trait))
    if rank > 1:
        name += f" ×{rank}"
    if entry := build.content.of(Stunt).get(trait.key):
        return StuntRow(name=name, text=entry.summary, bonus="", reminder=entry.reminder)
    skills = traits.bonus_skills(build, trait.detail)
    bonus = f"+2 {skills[0].name}" if skills else ""
    return StuntRow(name=name, text=build.notes.get(str(trait), ""), bonus=bonus)


def _network_card(build: Build) -> NetworkCard:
    founding = []
    for skill in spies.FOUNDING_SKILLS:
        odds = dice.odds(build.rank(skill) - spies.FOUNDING_DIFFICULTY)
        founding.append(FoundingRoll(skill=skill, name=traits.short_name(build, skill), odds=odds))
    return NetworkCard(
        backup=build.rank(spies.BACKUP_BASE) > 0,
        founding=founding,
        police_state=build.rank(spies.POLICE_STATE) > 0,
        purges=[(aspect, aspect) for aspect in spies.PURGE_ASPECTS],
    )
