"""The table as one person sees it. Nothing that they may not know reaches a template."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator

from characters.access import CampaignAccess, CharacterAccess, visible_rolls
from characters.models import Character, Roll
from characters.models.encounter import Logged, tabletop_of
from characters.models.sql import sheet_counters
from characters.presenters.party import Member, own_first
from characters.queries.advances import digest
from characters.queries.builds import Loaded, load_many, scene_of
from characters.queries.rules_revisions import rules_of
from rulesets.core import Value
from rulesets.core.encounter import SIDES, Aptitude, Fight, Foe, Place, Standing
from rulesets.core.play import Glance
from rulesets.core.stat_lines import Field, Form, Kind
from rulesets.core.tracker import group_labels

LOG_LENGTH = 40
PER_PAGE = 8
EVERY_FOLD = "all"


@dataclass(frozen=True)
class Card:
    """A sheet on the screen. `hit` is for those who may deal it one."""

    member: Member
    standing: Standing
    pools: Sequence[Value]
    hit: Form | None
    absent: bool


@dataclass(frozen=True)
class Enemy:
    """A stat line, as a GM sees it."""

    foe: Foe
    kind: Kind
    glance: Glance
    vigour: float
    forms: Sequence[Form]

    @property
    def fields(self) -> list[Field]:
        return [field.at(self.foe[field.name]) for field in self.kind.fields]

    @property
    def stats(self) -> list[Field]:
        return [field for field in self.fields[: len(self.kind.stats)] if field.value]


class FoeRow(NamedTuple):
    """A foe in the GM's list: a stat line, or else an NPC's sheet."""

    foe: dict[str, Any]  # not the `Foe` itself, as a template would read its fields as stats
    line: Enemy | None = None
    card: Card | None = None


class LogRow(NamedTuple):
    """A roll from a sheet, or else one of the table's own lines."""

    at: datetime
    roll: Roll | None = None
    line: Logged | None = None


@dataclass(frozen=True)
class InView:
    """Someone in the encounter, as far as the viewer may know."""

    side: str
    name: str
    down: bool = False


@dataclass(frozen=True, kw_only=True)
class Turn:
    """A place in the order. `members` are a side's, each with whether it is down."""

    who: str
    side: str
    name: str
    score: str
    hint: str
    acting: bool
    down: bool
    members: Sequence[tuple[str, bool]]


class Screen:
    """The party, the encounter and the log of the table.

    `party_page` and `best_page` are the pages asked for, of a party too large to show whole.
    Such a party's screen holds the forms of only those folds that have been `opened`.
    """

    def __init__(
        self,
        campaign_access: CampaignAccess,
        skill: str = "",
        party_page: str = "",
        best_page: str = "",
        opened: Sequence[str] = (),
    ) -> None:
        self.campaign_access = campaign_access
        self.campaign = campaign_access.campaign
        self.game = self.campaign.game.encounter
        self.rules = rules_of(self.campaign.rules_id)
        self.stored = tabletop_of(self.campaign)
        self.encounter = self.stored.encounter
        self.skills = self.game.skills(self.rules)
        self.skill = skill if skill in self.skills else next(iter(self.skills), "")
        self._party_page = party_page
        self._best_page = best_page
        self._opened = opened
        # Read before the sheets, so that a change in between is drawn again and never missed.
        sheets = sheet_counters(self.campaign.pk)
        moved = (self.campaign.play_counter, self.stored.moves, self.campaign.rules_id)
        self.stamp = digest(sheets, moved, campaign_access.role, self.skill)

    @cached_property
    def _characters(self) -> list[Character]:
        present = self.campaign.characters.filter(status__in=["active", "draft"], deleted_at=None)
        return list(present.select_related("owner").order_by("name", "pk"))

    @cached_property
    def _loaded(self) -> dict[str, Loaded]:
        playing = load_many(c for c in self._characters if c.is_active)
        return {str(pk): loaded for pk, loaded in playing.items()}

    @cached_property
    def _visible(self) -> dict[str, Loaded]:
        access_to = self.campaign_access.to_character
        return {who: one for who, one in self._loaded.items() if access_to(one.character).views}

    @cached_property
    def _fight(self) -> Fight:
        builds = {who: loaded.build for who, loaded in self._loaded.items()}
        shared = self.campaign.shared_play
        return Fight(self.rules, self.encounter, builds, shared, self.campaign_access.is_gm)

    # The party

    def _card(self, who: str) -> Card:
        loaded = self._visible[who]
        build = loaded.build
        scene = scene_of(loaded)
        standing = self.game.standing(build)
        pools = (build.ruleset.play.explain(scene, pool_id) for pool_id in standing.pools)
        return Card(
            member=Member(loaded),
            standing=standing,
            pools=[pool for pool in pools if pool],
            hit=self.game.sheet_hit(build) if self.campaign_access.is_gm else None,
            absent=who in self.encounter.absent,
        )

    @cached_property
    def _party_ids(self) -> list[str]:
        party = [one.character for one in self._visible.values() if one.build.kind != "npc"]
        party.sort(key=lambda character: character.is_ship)
        party = own_first(party, self.campaign_access.user, PER_PAGE)
        return [str(character.pk) for character in party]

    @cached_property
    def party(self) -> list[Card]:
        return [self._card(who) for who in self._party_ids]

    @cached_property
    def party_page(self) -> Page[str]:
        return Paginator(self._party_ids, PER_PAGE).get_page(self._party_page)

    @cached_property
    def opened(self) -> list[str]:
        """The folds that hold their forms. A small party's all do, even if it then grows."""
        if not self.campaign_access.is_gm:
            return []
        if not self.party_page.has_other_pages():
            return [EVERY_FOLD]
        return sorted(set(self._opened))

    @property
    def cards_shown(self) -> list[Card]:
        return [self._card(who) for who in self.party_page]

    @property
    def private(self) -> int:
        """How many of the party keep their sheets from this person."""
        unseen = (one for who, one in self._loaded.items() if who not in self._visible)
        return sum(one.build.kind == "player" for one in unseen)

    @property
    def best(self) -> list[tuple[CharacterAccess, Aptitude]]:
        """The players' characters that can roll the chosen skill, the best first."""
        able = []
        for loaded in self._visible.values():
            if loaded.build.kind != "player":
                continue
            if aptitude := self.game.aptitude(scene_of(loaded), self.skill):
                able.append((self.campaign_access.to_character(loaded.character), aptitude))
        return sorted(able, key=lambda pair: (-round(pair[1].chance, 9), -pair[1].size))

    @cached_property
    def best_page(self) -> Page[tuple[CharacterAccess, Aptitude]]:
        return Paginator(self.best, PER_PAGE).get_page(self._best_page)

    @property
    def group_actions(self) -> list[tuple[str, str]]:
        """While an encounter runs, its own buttons stand for two of them."""
        taken = (self.game.each_round, self.game.closing) if self.encounter.round else ()
        return [pair for pair in self.campaign.game.play.group_actions if pair[0] not in taken]

    @property
    def closing(self) -> str:
        return group_labels(self.campaign.game)[self.game.closing]

    # The encounter

    @cached_property
    def kinds(self) -> Sequence[Kind]:
        return self.game.kinds(self.rules) if self.campaign_access.is_gm else ()

    @cached_property
    def enemies(self) -> list[FoeRow]:
        if not self.campaign_access.is_gm:
            return []
        kinds = {kind.key: kind for kind in self.kinds}
        rows = []
        for foe in self._fight.foes:
            if foe.kind:
                glance, vigour = self.game.condition(foe)
                forms = self.game.forms(self.rules, foe)
                line = Enemy(foe, kinds[foe.kind], glance=glance, vigour=vigour, forms=forms)
                rows.append(FoeRow(dict(foe), line=line))
            else:
                rows.append(FoeRow(dict(foe), card=self._card(foe.id)))
        return rows

    @cached_property
    def npcs(self) -> list[Character]:
        """Those that are not in the encounter, drafts included."""
        if not self.campaign_access.is_gm:
            return []
        fighting = {foe.id for foe in self.encounter.foes}
        return [
            one for one in self._characters if one.kind == "npc" and str(one.pk) not in fighting
        ]

    @cached_property
    def _combatants(self) -> dict[str, InView]:
        """Everyone in view, by id. A private sheet's health is not told."""
        found = {}
        for one in self._fight.combatants:
            told = one.side == "foes" or one.id in self._visible
            down = told and self._fight.glance(one.body).tone == "down"
            found[one.id] = InView(str(one.side), one.name, down)
        return found

    def _members(self, side: str) -> list[tuple[str, bool]]:
        return [(one.name, one.down) for one in self._combatants.values() if one.side == side]

    @property
    def in_view(self) -> list[tuple[str, bool]]:
        """The enemies, for a player, unless the order already lists them."""
        listed = self.encounter.round and not self.game.slots
        return [] if self.campaign_access.is_gm or listed else self._members("foes")

    def _turn(self, place: Place) -> Turn:
        game = self.game
        known = self.campaign_access.is_gm or place.who in self._visible
        holder = self._combatants.get(place.who) or InView(place.side, SIDES[place.side])
        name = holder.name
        hints = []
        if game.slots:
            name = "Player slot" if place.side == "party" else "Enemy slot"
            hints.append(f"Rolled by {holder.name}")
        if known and place.working:
            hints.append(place.working)
        return Turn(
            who=place.who,
            side=place.side,
            name=name,
            score=place.shown if known or game.open_scores else "",
            hint=" · ".join(hints),
            acting=place.who == self.encounter.turn,
            down=holder.down,
            members=self._members(place.side) if game.by_side else [],
        )

    @cached_property
    def order(self) -> list[Turn]:
        here = {*SIDES, *self._combatants}
        return [self._turn(place) for place in self.encounter.order if place.who in here]

    @property
    def scored(self) -> list[tuple[str, str]]:
        """(id, name) of all who have a place, in an order that stays put as scores are typed."""
        placed = {turn.who for turn in self.order}
        return [(who, one.name) for who, one in self._combatants.items() if who in placed]

    @property
    def panel(self) -> Mapping[str, Any]:
        return self.game.panel(self._fight)

    # The log

    def _lines(self) -> Iterator[Logged]:
        for line in self.stored.log:
            if self.campaign_access.is_gm:
                yield line
            elif not line.secret:
                yield line.model_copy(update={"detail": ""})

    @cached_property
    def log(self) -> list[LogRow]:
        """Rolls from sheets and the table's own lines, newest first."""
        rolls = visible_rolls(self.campaign_access.user).filter(campaign=self.campaign)
        latest = rolls.defer("data").select_related("character").order_by("-created_at")
        rows = [LogRow(roll.created_at, roll=roll) for roll in latest[:LOG_LENGTH]]
        rows += [LogRow(line.at, line=line) for line in self._lines()]
        return sorted(rows, key=lambda row: row.at, reverse=True)[:LOG_LENGTH]

    @property
    def undoable(self) -> bool:
        """Whether to offer Undo, which must not seem to take back a later roll from a sheet."""
        if not (self.campaign_access.is_gm and self.stored.undo):
            return False
        silent = not self.stored.log or self.stored.log[-1].move != self.stored.moves
        return silent or not self.log[0].roll
