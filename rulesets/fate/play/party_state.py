"""The campaign's shared play state, which holds the mass combat board. Its fields are stored."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rulesets.core import BadInput
from rulesets.core.play import Scene, State
from rulesets.fate.play.checks import Check
from rulesets.fate.play.state import RATING, Boxes, Count, Id, Words
from rulesets.fate.play.tracks import free_boxes
from rulesets.fate.rules import values
from rulesets.fate.rules.dice import STYLE

MOST_ZONES = 12
MOST_ARMIES = 8
MOST_TOKENS = 80
MOST_ASPECTS = 60
MOST_BARRIERS = 30
MOST_CLASHES = 40
TABLE = "table"  # in place of a character's id: the GM, at the table
SIDES = ("Allies", "Enemies")
SKILLS = ("generals", "fleets", "troops", "numbers", "morale", "fear")
KINDS = {
    "capital": "Capital ships",
    "fighters": "Fighters",
    "armour": "Armour",
    "infantry": "Infantry",
}
ArmyRating = Annotated[int, Field(ge=0, le=RATING)]


class Piece(State):
    """Anything on the board. No id is used twice in a battle."""

    id: int = Field(ge=1)


class Zone(Piece):
    name: Words


class BattleAspect(Piece):
    """An aspect of a zone, or with `zone` 0, of the whole conflict.

    A boost is `held_by` an army, and `mark` is that of the roll that won it.
    """

    text: Words
    zone: int = 0
    ignored_by: tuple[int, ...] = ()
    held_by: int = 0
    mark: int = 0


class Barrier(Piece):
    """What lies between `zone` and `other`, or with `other` 0, all round `zone`."""

    text: Words
    zone: int
    other: int = 0
    rating: ArmyRating = 2
    stops_attacks: bool = False

    def separates(self, one: int, another: int) -> bool:
        """The reserve is off the map, so nothing separates it from a zone."""
        ends = {one, another}
        if 0 in ends or one == another:
            return False
        return self.zone in ends and self.other in (0, *ends)


class Army(Piece):
    """`commander` is a character's id. `plan` is the unspent shifts of the roll with `mark`.

    `as_on_sheet` is what the commander's sheet last said, so that an advance can be told from a
    change that was made by hand.
    """

    name: Words
    side: int = Field(default=0, ge=0, le=1)
    commander: Id | None = None
    generals: ArmyRating = 0
    fleets: ArmyRating = 0
    troops: ArmyRating = 0
    numbers: ArmyRating = 0
    morale: ArmyRating = 0
    fear: ArmyRating = 0
    unshakable: bool = False
    fighter_support: bool = False
    as_on_sheet: dict[str, int] = Field(default_factory=dict, max_length=20)
    plan: int | None = Field(default=None, ge=0, le=999)
    mark: int = 0

    @property
    def boxes(self) -> int:
        return values.boxes_for(self.numbers)


class Crossing(State):
    """A token's roll to cross a barrier, which an invoke may still turn."""

    mark: int
    start: int
    goal: int


class Token(Piece):
    """`number` tells apart an army's tokens of one kind. With `zone` 0 it is in reserve."""

    army: int
    kind: Literal["capital", "fighters", "armour", "infantry"]
    number: int = 1
    zone: int = 0
    stress: Boxes = ()
    routed: bool = False
    crossing: Crossing | None = None

    @property
    def name(self) -> str:
        if self.number > 1:
            return f"{KINDS[self.kind]} {self.number}"
        return KINDS[self.kind]

    @property
    def skill(self) -> str:
        if self.kind in ("capital", "fighters"):
            return "fleets"
        return "troops"


class Clash(State):
    """An attack whose stress is not yet dealt. `fear` is None until Fear has been rolled.

    Each sheet has at most one, and so has the table. `by` says whose it is.
    `roll` is the latest, of the attack or of Fear, as both sides' invokes have left it.
    """

    by: Id = ""
    attacker: int
    target: int
    damage: Count = 0
    fear: Count | None = None
    mark: int = 0
    roll: Check | None = None

    @property
    def with_style(self) -> bool:
        return self.damage >= STYLE

    @property
    def stress(self) -> int:
        return self.damage + (self.fear or 0)


class Battle(State):
    zones: tuple[Zone, ...] = Field(default=(), max_length=MOST_ZONES)
    aspects: tuple[BattleAspect, ...] = Field(default=(), max_length=MOST_ASPECTS)
    barriers: tuple[Barrier, ...] = Field(default=(), max_length=MOST_BARRIERS)
    armies: tuple[Army, ...] = Field(default=(), max_length=MOST_ARMIES)
    tokens: tuple[Token, ...] = Field(default=(), max_length=MOST_TOKENS)
    clash: Clash | None = None
    earlier_clashes: tuple[Clash, ...] = Field(default=(), max_length=MOST_CLASHES)
    last_id: int = 0

    @model_validator(mode="after")
    def _every_token_has_an_army(self) -> Self:
        if {token.army for token in self.tokens} - {army.id for army in self.armies}:
            raise ValueError("a token belongs to an army that is not on the board")
        return self

    @property
    def clashes(self) -> tuple[Clash, ...]:
        return (*self.earlier_clashes, self.clash) if self.clash else self.earlier_clashes

    def with_clashes(self, clashes: Sequence[Clash]) -> Self:
        latest = clashes[-1] if clashes else None
        return self.but(clash=latest, earlier_clashes=clashes[:-1][-MOST_CLASHES:])

    def without_clash(self, by: str) -> Self:
        return self.with_clashes([clash for clash in self.clashes if clash.by != by])

    def with_clash(self, clash: Clash) -> Self:
        return self.with_clashes([*self.without_clash(clash.by).clashes, clash])

    def with_token(self, army: Army, kind: str, zone: int) -> Self:
        alike = [token for token in self.tokens if token.army == army.id and token.kind == kind]
        number = max((token.number for token in alike), default=0) + 1
        token = Token(id=self.next_id, army=army.id, kind="infantry", zone=zone)
        return self.with_piece(token.but(kind=kind, number=number))

    def army_of(self, token: Token) -> Army:
        return next(army for army in self.armies if army.id == token.army)

    def token(self, id: int) -> Token | None:
        return next((token for token in self.tokens if token.id == id), None)

    def title(self, token: Token) -> str:
        return f"{token.name} of {self.army_of(token).name}"

    def zone_name(self, id: int) -> str:
        return next((zone.name for zone in self.zones if zone.id == id), "the reserve")

    def barriers_between(self, one: int, another: int) -> list[Barrier]:
        """Those that separate two zones, the hardest first."""
        found = [barrier for barrier in self.barriers if barrier.separates(one, another)]
        return sorted(found, key=lambda barrier: -barrier.rating)

    def barrier_between(self, one: int, another: int) -> Barrier | None:
        return next(iter(self.barriers_between(one, another)), None)

    def free_boxes(self, token: Token) -> list[int]:
        return free_boxes(self.army_of(token).boxes, token.stress)

    def with_piece(self, piece: Piece) -> Self:
        """With a piece added, or put in the place of the one with its id."""
        field, most = _FIELDS[type(piece)]
        pieces = {held.id: held for held in getattr(self, field)} | {piece.id: piece}
        if len(pieces) > most:
            raise BadInput(f"The board has room for {most} {field}. Remove one first.")
        return self.but(**{field: tuple(pieces.values())}, last_id=max(self.last_id, piece.id))

    @property
    def next_id(self) -> int:
        return self.last_id + 1


_FIELDS: dict[type[Piece], tuple[str, int]] = {
    Zone: ("zones", MOST_ZONES),
    BattleAspect: ("aspects", MOST_ASPECTS),
    Barrier: ("barriers", MOST_BARRIERS),
    Army: ("armies", MOST_ARMIES),
    Token: ("tokens", MOST_TOKENS),
}


class PartyState(State):
    battle: Battle = Battle()


def with_battle(scene: Scene, battle: Battle) -> PartyState:
    return scene.shared_state(PartyState).but(battle=battle)
