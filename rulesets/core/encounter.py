"""What a game answers at the GM's table: the party's numbers, initiative, and its enemies.

A game's answers are its `Ruleset.encounter`. The models are stored, so their fields are permanent.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple

from pydantic import BaseModel

from rulesets.core.build import Build, Rules
from rulesets.core.errors import BadInput
from rulesets.core.overruling import Overruling
from rulesets.core.play import Glance, Params, Scene, State
from rulesets.core.stat_lines import Field, Form, Kind
from rulesets.core.values import Value

if TYPE_CHECKING:
    from rulesets.core.ruleset import Ruleset

Side = Literal["party", "foes"]
SIDES: dict[Side, str] = {"party": "The party", "foes": "The enemy"}


class Rated(BaseModel):
    """One of a stat line's weapons or skills, with the numbers that its `Kind` asks for."""

    name: str
    stats: dict[str, int] = {}


class Foe(BaseModel):
    """A stat line, or with no `kind` an NPC whose sheet has this id.

    A `hidden` foe waits unseen, takes no part in initiative, and outlasts the encounter.
    `model` names the adversary that it is a copy of.
    """

    id: str
    name: str
    kind: str = ""
    stats: dict[str, int] = {}
    note: str = ""
    hidden: bool = False
    model: str = ""
    weapons: list[Rated] = []
    skills: list[Rated] = []

    def __getitem__(self, name: str) -> int:
        return self.stats.get(name, 0)

    @property
    def arms(self) -> list[Rated]:
        """Its weapons. With none listed, its own numbers are its one attack."""
        return self.weapons or [Rated(name="Attack")]

    def using(self, rated: Rated) -> "Foe":
        """A copy in which a weapon's or a skill's numbers take the place of its own."""
        return self.model_copy(update={"stats": self.stats | rated.stats})


class Abridged(NamedTuple):
    """A sheet as a stat line. `lost` has a sentence for each thing that differs from the sheet."""

    foe: Foe
    lost: Sequence[str]


class Place(BaseModel):
    """A place in the order: someone's, or with `who` a side's name, that whole side's."""

    who: str
    side: Side
    score: tuple[int, ...] = ()
    shown: str = ""
    working: str = ""


class Encounter(BaseModel):
    """`round` is 0 between fights. `turn` is whose place is acting, and `led` the side that went
    first last round. `way` is the game's choice of initiative, and `own` the rest of its state.
    `done` lists those who have finished their turn this round.
    """

    name: str = ""
    nod: bool = False  # players' hits wait for the GM
    numbers_shown: bool = False  # players may know the enemies' numbers
    real_dice: bool = False  # the GM rolls the stat lines' dice
    done: list[str] = []
    round: int = 0
    turn: str = ""
    led: Side | None = None
    way: str = ""
    order: list[Place] = []
    foes: list[Foe] = []
    absent: list[str] = []
    next_id: int = 1
    own: dict[str, Any] = {}

    def reaches(self, who: str, pilot: str, in_party: bool) -> bool:
        """Whether the table's rounds reach a sheet. `pilot` is whose ship it is, if anyone's."""
        if in_party:
            return who not in self.absent
        return any(foe.id in (who, pilot) and not foe.hidden for foe in self.foes)


class Line(NamedTuple):
    """A line for the log. `detail` is only ever for the GMs, as is all of a `secret` line."""

    text: str
    detail: str = ""
    secret: bool = False


def real_mark(params: Params) -> str:
    """What a line's detail adds when the GM typed in the dice."""
    return " (real dice)" if params.real else ""


class Combatant(NamedTuple):
    id: str
    name: str
    side: Side
    body: Build | Foe


def _read_only(action: str, ids: Sequence[str], params: Params) -> Mapping[str, Build]:
    raise BadInput("The sheets cannot be changed from here.")


@dataclass
class Fight:
    """A working copy of the table for one action. `builds` are the characters in play, by id.

    An action changes `encounter` and `shared`, and leaves `lines` for the log.
    `on_sheets` runs a play action on the sheets with these ids, and returns all the builds afresh.
    """

    rules: Rules
    encounter: Encounter
    builds: Mapping[str, Build]
    shared: Mapping[str, Any] = field(default_factory=dict)
    as_gm: bool = False
    mine: Sequence[str] = ()  # the characters of whoever is acting
    lines: list[Line] = field(default_factory=list)
    on_sheets: Callable[[str, Sequence[str], Params], Mapping[str, Build]] = _read_only
    pilots: Mapping[str, str] = field(default_factory=dict)  # whose each ship is, if anyone's
    overruling: Overruling = field(default_factory=Overruling)

    def refuse(self, rule: str, why: str) -> None:
        """Refuse by a rule of the game. If the GM has overruled it, the press carries on."""
        self.overruling.refuse(rule, why)

    @property
    def party(self) -> list[str]:
        """The ids of the players' characters, and of the ships that are no NPC's."""
        npcs = {who for who, build in self.builds.items() if build.kind == "npc"}
        return [who for who in self.builds if who not in npcs and self.pilots.get(who) not in npcs]

    def scene(self, who: str) -> Scene:
        """A sheet as a play action would see it, with the party and its own ships in reach."""
        own = [ship for ship, pilot in self.pilots.items() if pilot == who]
        others = {one: self.builds[one] for one in (*self.party, *own) if one != who}
        fighting = self.encounter.round if self.takes_part(who) else 0
        return Scene(
            self.builds[who],
            who,
            self.shared,
            others,
            as_gm=self.as_gm,
            fight_round=fighting,
            overruling=self.overruling,
        )

    def takes_part(self, who: str) -> bool:
        """Whether the table's rounds reach a sheet."""
        return self.encounter.reaches(who, self.pilots.get(who, ""), who in self.party)

    @property
    def game(self) -> "EncounterRules":
        return self.rules.ruleset.encounter

    @property
    def foes(self) -> list[Foe]:
        """The enemies, leaving out NPCs whose sheets have left play."""
        return [foe for foe in self.encounter.foes if foe.kind or foe.id in self.builds]

    @property
    def combatants(self) -> list[Combatant]:
        found = [
            Combatant(who, build.name, "party", build)
            for who, build in self.builds.items()
            if build.kind == "player" and who not in self.encounter.absent
        ]
        for foe in self.foes:
            if not foe.hidden:
                body = self.builds.get(foe.id, foe)
                found.append(Combatant(foe.id, body.name, "foes", body))
        return found

    def glance(self, body: Build | Foe) -> Glance:
        if isinstance(body, Foe):
            return self.game.condition(body)[0]
        return self.rules.ruleset.play.glance(body)

    def standing(self, side: Side) -> list[Combatant]:
        return [c for c in self.combatants if c.side == side and self.glance(c.body).tone != "down"]

    def foe(self, params: Params) -> Foe:
        for foe in self.foes:
            if foe.id == params.text("foe"):
                return foe
        raise BadInput("That enemy has left the encounter.")

    def say(self, text: str, detail: str = "", secret: bool = False) -> None:
        self.lines.append(Line(text, detail, secret))

    def keep(self, own: State) -> None:
        self.encounter.own = own.model_dump(mode="json")


Move = Callable[[Fight, Params, Random], None]


@dataclass(frozen=True)
class Standing:
    """A character on the party screen. `vigour` is the share of health that is left."""

    vigour: float
    pools: Sequence[str]  # value ids
    notes: Sequence[str] = ()
    health: str = ""  # for its row, where that says more than `Glance.health`


@dataclass(frozen=True)
class Aptitude:
    """A skill as it stands, its chance at the game's usual test, and the sheet's action for it."""

    value: Value
    chance: float
    size: float  # tells apart those whose chances are equal
    roll: Form


class EncounterRules(ABC):
    """Moves refuse by raising `BadInput`. Those that act on a stat line are in `foe_moves`."""

    round_name: ClassVar[str] = "Round"
    initiative_hint: ClassVar[str]
    initiative_fields: ClassVar[tuple[Field, ...]] = ()
    by_side: ClassVar[bool] = False  # a place for each side, decided afresh every round
    slots: ClassVar[bool] = False  # anyone on a side may take any of its places
    open_scores: ClassVar[bool] = True  # false where a score gives away a rating
    score_form: ClassVar[Form | None] = None  # types in one place's real dice
    usual_test: ClassVar[str] = ""  # what `Aptitude.chance` is of
    each_round: ClassVar[str] = ""  # the sheets' action when a round ends
    closing: ClassVar[str] = ""  # the group action that ends an encounter
    clock_actions: ClassVar[frozenset[str]] = frozenset()  # others that only a fight's table runs
    has_panel: ClassVar[bool] = False  # `templates/rulesets/<game>/encounter.html`
    moves: ClassVar[Mapping[str, Move]] = {}
    players_moves: ClassVar[frozenset[str]] = frozenset()
    foe_moves: ClassVar[Mapping[str, Callable[[Fight, Foe, Params, Random], Line]]] = {}
    unlisted_foe_moves: ClassVar[frozenset[str]] = frozenset({"hit"})  # allowed with no form

    # The party

    @abstractmethod
    def standing(self, build: Build) -> Standing: ...

    @abstractmethod
    def skills(self, rules: Rules) -> Mapping[str, str]:
        """Names by key. The first is the one to show until another is chosen."""

    @abstractmethod
    def aptitude(self, scene: Scene, skill: str) -> Aptitude | None:
        """How good a character is at a skill, or None if they cannot roll it."""

    def sheet_hit(self, build: Build) -> Form | None:
        """In a game with no `Ruleset.attacks`, the action by which the GM deals a sheet a hit."""
        return None

    def figures(self, fight: Fight, body: Build | Foe, who: str) -> Sequence[Value]:
        """Three numbers for a row of the table: usually an attack, a defence and a resistance.

        `fight.builds` holds only this sheet, and for a ship also the party and its pilot. The row
        is drawn again when those change, or the round, `shared`, `own` or who is `absent`.
        """
        if isinstance(body, Foe):
            return ()
        scene = fight.scene(who)
        pools = (body.ruleset.play.explain(scene, pool) for pool in self.standing(body).pools[:3])
        return [pool for pool in pools if pool]

    # Enemies

    @abstractmethod
    def kinds(self, rules: Rules) -> Sequence[Kind]: ...

    def adversaries(self, rules: Rules) -> Sequence[Foe]:
        """The stock of the GM's library."""
        return ()

    def stat_line(self, build: Build) -> Abridged | None:
        """A character or a ship, unhurt, as an adversary. None if the game cannot make one."""
        return None

    @abstractmethod
    def condition(self, foe: Foe) -> tuple[Glance, float]:
        """How a stat line stands, and the share of its health that is left."""

    @abstractmethod
    def forms(self, rules: Rules, foe: Foe) -> Sequence[Form]:
        """A form for each of a stat line's `foe_moves`, the rolls of its skills among them."""

    # Initiative

    @abstractmethod
    def places(
        self, fight: Fight, newcomers: Sequence[Combatant], params: Params, dice: Random
    ) -> Sequence[Place]:
        """Places for those who have none, or if `by_side` for both sides. High scores go first."""

    def round_note(self, fight: Fight) -> str:
        """A few words on what is special about this round, for every sheet's banner."""
        return ""

    def begin_round(self, fight: Fight, dice: Random) -> None:
        """What happens as each round opens, the first included."""
        return

    def begin_turn(self, fight: Fight) -> None:
        """What happens as the place `Encounter.turn` starts to act."""
        return

    def end_turn(self, fight: Fight, who: str) -> None:
        """What happens as a player says that their character is done."""
        return

    def end_round(self, fight: Fight) -> None:
        """What wears off stat lines before the next initiative."""
        return

    def after_leaving(self, fight: Fight) -> None:
        """What is cleared away once the GM has removed or hidden an enemy."""
        return

    def outlasts(self, fight: Fight, foe: Foe) -> bool:
        """Whether an enemy stays at the table when the encounter ends."""
        return foe.hidden

    def close(self, fight: Fight) -> None:
        """What the end of an encounter clears."""
        fight.encounter.own = {}

    def panel(self, fight: Fight) -> Mapping[str, Any]:
        """The context for the game's own panel, with nothing secret in it unless `as_gm`."""
        return {}


def encounter_rules(ruleset: "Ruleset") -> EncounterRules:
    return ruleset.encounter


def led_by(first: str, names: Mapping[str, str]) -> dict[str, str]:
    """The names sorted alphabetically, except that the key `first` leads."""
    return dict(sorted(names.items(), key=lambda pair: (pair[0] != first, pair[1].casefold())))
