"""The fight as one sheet sees it. Nothing is read for it unless a page has something to show."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from uuid import UUID

from characters.access import CharacterAccess
from characters.models import Character
from characters.models.sql import companions
from characters.queries.builds import Loaded, load_many
from characters.queries.fights import LoadedFight, Venue, fight_among, venue_of
from rulesets.core import Build, turn_order
from rulesets.core.encounter import Fight

POLL_IN_A_FIGHT = 2  # seconds
POLL = 4


@dataclass(frozen=True, kw_only=True)
class Turn:
    """The banner. `may_end` offers Done.

    `note` says why a party's turn is not this sheet's, or else what is special about the round.
    """

    text: str
    round_name: str
    round: int
    is_mine: bool = False
    may_end: bool = False
    note: str = ""


@dataclass
class SheetFight:
    """With `party`, the tab reads the sheet's companions whether or not there is a fight.

    `known` are sheets that this request has read already, and that have not changed since.
    """

    character_access: CharacterAccess
    loaded: Loaded
    party: bool
    known: Mapping[UUID, Loaded] = field(default_factory=dict)

    @property
    def character(self) -> Character:
        return self.character_access.character

    @property
    def who(self) -> str:
        return str(self.character.pk)

    @property
    def venue(self) -> Venue:
        return venue_of(self.character_access)

    @cached_property
    def is_on(self) -> bool:
        """Whether an encounter runs, or enemies are in view before one."""
        campaign = self.character.campaign if self.character.is_active else None
        stored = campaign.encounter.get("encounter", {}) if campaign else {}
        return bool(stored.get("round")) or any(not foe["hidden"] for foe in stored.get("foes", ()))

    @property
    def poll_every(self) -> int:
        return POLL_IN_A_FIGHT if self.is_on else POLL

    @cached_property
    def whole(self) -> LoadedFight:
        """With everyone who is in play."""
        venue = self.venue
        loaded = self._load([one for one in venue.in_play() if one != self.character])
        if self.character.is_active:
            loaded.append(self.loaded)
        return fight_among(venue, loaded)

    def _load(self, characters: Sequence[Character]) -> list[Loaded]:
        read = {**self.known, **load_many(one for one in characters if one.pk not in self.known)}
        return [read[one.pk] for one in characters]

    @cached_property
    def own(self) -> set[str]:
        """The ids of this sheet and of the ships that it flies or crews, if the viewer may too."""
        at = self.whole
        if self.character.is_ship:
            return {self.who}
        pilots = at.fight.pilots
        ships = [who for who, build in at.fight.builds.items() if build.kind == "ship"]
        is_crew = self.who in at.fight.party
        in_reach = [w for w in ships if pilots.get(w) == self.who or (is_crew and w not in pilots)]
        return {self.who, *filter(at.plays, in_reach)}

    @cached_property
    def companions(self) -> list[Loaded]:
        """The rest of the party and the ships in reach, if the tab reads them."""
        if not self.party:
            return []
        if not self.is_on:
            return self._load(companions(self.character))
        everyone = self.whole.everyone
        in_reach = [everyone[who] for who in self.whole.fight.scene(self.who).others]
        return sorted(in_reach, key=lambda one: one.character.created_at)

    @cached_property
    def near(self) -> LoadedFight:
        """Enough to choose an attack. With no fight, a player's character needs nobody else."""
        character = self.character
        if self.is_on or (character.campaign_id and character.kind != Character.Kind.PLAYER):
            return self.whole
        return fight_among(self.venue, [self.loaded, *self.companions])

    def plays(self, who: str) -> bool:
        return self.near.plays(who)

    @cached_property
    def turn(self) -> Turn | None:
        if not self.is_on or not self.whole.fight.encounter.round:
            return None
        fight = self.whole.fight
        encounter = fight.encounter
        is_mine = self.who in fight.party and turn_order.may_act(fight, self.who)
        note = fight.game.round_note(fight)
        if self.who in encounter.absent:
            note = "You sit out"
        elif self.who in encounter.done:
            note = "You are done"
        return Turn(
            text=_whose_turn(fight, self.who),
            round_name=fight.game.round_name,
            round=encounter.round,
            is_mine=is_mine,
            may_end=is_mine and self.character_access.manages,
            note=note,
        )


class OthersOnDemand(Mapping[str, Build]):
    """`Scene.others`, read when it is first looked at. Most rolls' drawers never look."""

    def __init__(self, fight: SheetFight) -> None:
        self._fight = fight

    @cached_property
    def _builds(self) -> dict[str, Build]:
        return {str(one.character.pk): one.build for one in self._fight.companions}

    def __getitem__(self, who: str) -> Build:
        return self._builds[who]

    def __iter__(self) -> Iterator[str]:
        return iter(self._builds)

    def __len__(self) -> int:
        return len(self._builds)


def _whose_turn(fight: Fight, who: str) -> str:
    encounter = fight.encounter
    acting = next((place for place in encounter.order if place.who == encounter.turn), None)
    if acting is None:
        return "Everyone has acted"
    if fight.game.by_side or fight.game.slots:
        if acting.side == "foes":
            return "The enemy acts"
        return "Your side acts" if who in fight.party else "The party acts"
    if acting.who == who:
        return "The round is over" if who in encounter.done else "Your turn"
    names = {one.id: one.name for one in fight.combatants}
    return f"{names.get(acting.who, 'Someone')} acts"
