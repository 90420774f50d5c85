"""The table as one person sees it. Nothing that they may not know reaches a template.

It reads a sheet only when a part that shows it is drawn. `table_rows.py` and `table_log.py` build
on it.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar, cast
from uuid import UUID

from django.utils import timezone

from characters.access import CampaignAccess, CharacterAccess
from characters.models import Character, LoggedAttack, sql, table_sql
from characters.models.encounter import tabletop_of
from characters.presenters.appeals import AppealCard, appeals_on
from characters.presenters.parts import Stamps
from characters.presenters.roll_calls import CallCard, cards_of
from characters.queries.builds import Loaded, load_many, scene_of
from characters.queries.fights import LoadedFight, fight_among, venue_of
from characters.queries.roll_calls import open_calls
from characters.queries.rules_revisions import rules_of
from rulesets.core import Build
from rulesets.core.encounter import SIDES, Aptitude, Place
from rulesets.core.stat_lines import Kind
from rulesets.core.turn_order import group_labels

T = TypeVar("T")


class Moment(NamedTuple):
    """Stamps that change whenever anything may have: on anyone's `table`, and on one `page`."""

    table: str
    page: str


def moment_of(campaign_id: UUID, user_id: int) -> Moment | None:
    """A stranger has none.

    Read it before what it stands for, so that a change in between is drawn again, never missed.
    """
    counters = table_sql.counters(campaign_id, user_id)
    if not counters:
        return None
    stamps = Stamps()
    table = stamps.of([row[1:] for row in counters])
    return Moment(table, stamps.of(table, counters[0][0]))


@lru_cache(maxsize=64)
def readings_at(campaign_id: UUID, table_stamp: str) -> dict[str, Any]:
    """Where polls keep what they read at one moment, since everyone at a table asks the same."""
    return {}


@dataclass(frozen=True, kw_only=True)
class Turn:
    """A place in the order."""

    who: str
    side: str
    name: str
    score: str
    hint: str
    acting: bool


class Screen:
    """`held` is the stamps of the parts that the viewer's page already has."""

    def __init__(
        self,
        campaign_access: CampaignAccess,
        held: str = "",
        readings: dict[str, Any] | None = None,
    ) -> None:
        self._readings = {} if readings is None else readings
        self.campaign_access = campaign_access
        self.is_gm = campaign_access.is_gm
        self.campaign = campaign_access.campaign
        self.game = self.campaign.game.encounter
        self.has_attacks = self.campaign.game.attacks is not None
        self.rules = rules_of(self.campaign.rules_id)
        self.stored = tabletop_of(self.campaign)
        self.encounter = self.stored.encounter
        self.venue = venue_of(campaign_access)
        zone = timezone.get_current_timezone_name()
        self.stamps = Stamps((self.venue.user.pk, self.is_gm, self.campaign.rules_id, zone), held)
        self._loaded: dict[str, Loaded] = {}

    def read(self, name: str, reading: Callable[[], T]) -> T:
        """Something that is the same for every viewer, and that nobody alters."""
        if name not in self._readings:
            self._readings[name] = reading()
        return cast(T, self._readings[name])

    # Sheets

    @cached_property
    def characters(self) -> dict[str, Character]:
        """All who are in play, by id, whether or not the viewer may know of them."""
        return {str(one.pk): one for one in sql.in_play_at(self.campaign)}

    @cached_property
    def party(self) -> list[str]:
        """As `Fight.party`, without reading the sheets."""
        npcs = {one.pk for one in self.characters.values() if one.kind == Character.Kind.NPC}
        return [who for who, one in self.characters.items() if not {one.pk, one.parent_id} & npcs]

    def access_to(self, who: str) -> CharacterAccess:
        return self.campaign_access.to_character(self.characters[who])

    def sheets(self, ids: Iterable[str]) -> list[Loaded]:
        """Those of them that are in play. One query reads any that have not been read yet."""
        wanted = [who for who in dict.fromkeys(ids) if who in self.characters]
        if unread := [self.characters[who] for who in wanted if who not in self._loaded]:
            self._loaded |= {str(pk): loaded for pk, loaded in load_many(unread).items()}
        return [self._loaded[who] for who in wanted]

    def fight_among(self, ids: Iterable[str]) -> LoadedFight:
        """The fight, as if only these sheets were in play."""
        return fight_among(self.venue, self.sheets(ids), self.stored)

    @cached_property
    def whole_fight(self) -> LoadedFight:
        return self.fight_among(self.characters)

    # What parts depend on

    @cached_property
    def rights(self) -> str:
        """Changes with who is in play, and with what anyone may know of them."""
        return self.stamps.of(self.read("cast", self._cast), self.encounter.numbers_shown)

    def _cast(self) -> str:
        named = self.characters.items()
        return Stamps().of(
            [(who, one.name, one.owner_id, one.parent_id, one.visibility) for who, one in named]
        )

    @cached_property
    def versions(self) -> dict[str, str]:
        """For each sheet, a stamp that changes when it does. A plain roll leaves it alone."""
        stamps = Stamps()
        return {
            who: stamps.of(one.revision, one.play, one.as_is)
            for who, one in self.characters.items()
        }

    @cached_property
    def state(self) -> str:
        """Changes with any sheet, the party's state or the encounter."""
        versions = self.read("versions", lambda: self.versions)
        encounter = self.campaign.encounter.get("encounter")
        return self.stamps.of(self.rights, versions, self.campaign.shared_play, encounter)

    @cached_property
    def played(self) -> str:
        """Changes with `state`, and with `Campaign.play_counter`: with all but a plain roll."""
        return self.stamps.of(self.state, self.campaign.play_counter)

    # The encounter

    @cached_property
    def kinds(self) -> Sequence[Kind]:
        return self.game.kinds(self.rules) if self.is_gm else ()

    @cached_property
    def waiting(self) -> list[LoggedAttack]:
        """The attacks that have yet to end, the oldest first, whoever may see them."""
        return list(self.venue.attacks.filter(waiting=True).order_by("id"))

    @property
    def calls(self) -> list[CallCard]:
        calls = open_calls(self.campaign)
        return cards_of(self.whole_fight, calls) if calls else []

    @property
    def appeals(self) -> list[AppealCard]:
        """Those from a sheet that has left play could come to nothing."""
        cards = appeals_on(self.venue, None)
        return [
            one
            for one in cards
            if one.appeal.sheet is None or str(one.appeal.sheet) in self.characters
        ]

    @cached_property
    def names(self) -> dict[str, str]:
        """Of all who can have a place in the order, by id."""
        found = {
            who: str(one)
            for who, one in self.characters.items()
            if one.kind == Character.Kind.PLAYER and who not in self.encounter.absent
        }
        for foe in self.encounter.foes:
            if not foe.hidden and (foe.kind or foe.id in self.characters):
                found[foe.id] = str(self.characters.get(foe.id, foe.name))
        return found

    def _turn(self, place: Place) -> Turn:
        game = self.game
        known = self.is_gm or (place.who in self.characters and self.access_to(place.who).views)
        name = self.names.get(place.who, SIDES[place.side])
        hints = []
        if game.slots:
            hints.append(f"Rolled by {name}")
            name = "Player slot" if place.side == "party" else "Enemy slot"
        if known and place.working:
            hints.append(place.working)
        return Turn(
            who=place.who,
            side=place.side,
            name=name,
            score=place.shown if known or game.open_scores else "",
            hint=" · ".join(hints),
            acting=place.who == self.encounter.turn,
        )

    @cached_property
    def order(self) -> list[Turn]:
        here = {*SIDES, *self.names}
        return [self._turn(place) for place in self.encounter.order if place.who in here]

    @property
    def acting(self) -> Turn | None:
        return next((turn for turn in self.order if turn.acting), None)

    @property
    def scored(self) -> list[tuple[str, str]]:
        """(id, name) of all who have a place, in an order that stays put as scores are typed."""
        placed = {turn.who for turn in self.order}
        return [(who, name) for who, name in self.names.items() if who in placed]

    @property
    def group_actions(self) -> list[tuple[str, str]]:
        """While an encounter runs, its own buttons stand for two of them."""
        taken = (self.game.each_round, self.game.closing) if self.encounter.round else ()
        return [pair for pair in self.campaign.game.play.group_actions if pair[0] not in taken]

    @property
    def closing(self) -> str:
        return group_labels(self.campaign.game)[self.game.closing]

    @property
    def panel(self) -> Mapping[str, Any]:
        characters = self.characters.items()
        fight = replace(
            self.fight_among(()).fight,
            builds=_BuildsOnDemand(self),
            mine=[who for who, one in characters if one.owner_id == self.venue.user.pk],
            pilots={who: str(one.parent_id) for who, one in characters if one.parent_id},
        )
        return self.game.panel(fight)

    # Dialogs

    @cached_property
    def skills(self) -> Mapping[str, str]:
        return self.game.skills(self.rules)

    def best_at(self, skill: str) -> list[tuple[CharacterAccess, Aptitude]]:
        """The players' characters that can roll a skill, the best first."""
        players = [who for who in self.party if not self.characters[who].is_ship]
        able = []
        for loaded in self.sheets(who for who in players if self.access_to(who).views):
            if aptitude := self.game.aptitude(scene_of(loaded), skill):
                able.append((self.campaign_access.to_character(loaded.character), aptitude))
        return sorted(able, key=lambda pair: (-round(pair[1].chance, 9), -pair[1].size))

    @cached_property
    def npcs(self) -> list[Character]:
        """Those that are not in the encounter, drafts included."""
        if not self.is_gm:
            return []
        fighting = {foe.id for foe in self.encounter.foes}
        npcs = self.campaign.characters.filter(
            kind=Character.Kind.NPC, status__in=["active", "draft"], deleted_at=None
        )
        return [one for one in npcs.order_by("name", "pk") if str(one.pk) not in fighting]


class _BuildsOnDemand(Mapping[str, Build]):
    """For a game's panel, which seldom looks at the sheets."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen

    def __getitem__(self, who: str) -> Build:
        for loaded in self._screen.sheets([who]):
            return loaded.build
        raise KeyError(who)

    def __contains__(self, who: object) -> bool:
        return who in self._screen.characters

    def __iter__(self) -> Iterator[str]:
        return iter(self._screen.whole_fight.everyone)

    def __len__(self) -> int:
        return len(self._screen.characters)
