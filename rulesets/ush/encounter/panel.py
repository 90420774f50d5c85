"""What the table shows of the Refresh deck and a space battle."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rulesets.core.encounter import SIDES, Fight
from rulesets.core.play import Panel
from rulesets.core.values import added
from rulesets.ush.encounter import foe_kinds, wings
from rulesets.ush.encounter.moves import DECK, Score, round_result, rounds_won
from rulesets.ush.encounter.state import Flagship, Wing, state_of
from rulesets.ush.rules.dice import Throw
from rulesets.ush.rules.odds import distribution


@dataclass(frozen=True)
class SideHits:
    """One side's hits in the open round."""

    side: str
    name: str
    hits: int


class FinishedRound(NamedTuple):
    ours: int
    theirs: int
    result: str


class WingTarget(NamedTuple):
    key: str
    name: str
    pool: int
    chance: float


class WingRow(NamedTuple):
    wing: Wing
    side: str
    has_rolled: bool
    targets: Sequence[WingTarget]


@dataclass(frozen=True, kw_only=True)
class EncounterPanel(Panel):
    ace: bool
    cards: Sequence[bool]  # for each card of the deck, whether it has been drawn
    left: int
    chance: float  # that the next card is the Ace
    round: int  # of the space battle, or 0 if there is none
    now: Sequence[SideHits]
    rounds: Sequence[FinishedRound]
    won: Score
    wings: Sequence[WingRow]
    flagship: Flagship | None
    ships: Sequence[tuple[str, str]]  # that a new Wing may fly


def encounter_panel(fight: Fight) -> EncounterPanel:
    state = state_of(fight)
    left = DECK - state.drawn
    now = []
    if state.hits:
        for side, hits in zip(SIDES, state.hits[-1], strict=True):
            now.append(SideHits(side, SIDES[side], hits))
    rounds = []
    for ours, theirs in state.hits[:-1]:
        rounds.append(FinishedRound(ours, theirs, round_result(ours, theirs)))
    return EncounterPanel(
        ace=state.ace,
        cards=[n < state.drawn for n in range(DECK)],
        left=left,
        chance=1 / left,
        round=len(state.hits),
        now=now,
        rounds=rounds,
        won=rounds_won(state.hits),
        wings=[_wing_row(fight, wing, len(state.hits)) for wing in state.wings],
        flagship=state.flagship,
        ships=[(ship.key, ship.name) for ship in foe_kinds.ships_of(fight.rules)],
    )


def _wing_row(fight: Fight, wing: Wing, round: int) -> WingRow:
    targets = []
    for key, target in wings.targets(fight, wing).items():
        pool = added(wings.terms_against(wing, target))
        chance = 1 - distribution(Throw(pool=pool))[0]
        targets.append(WingTarget(key, wings.name_of(target), pool, chance))
    return WingRow(wing, SIDES[wing.side], wing.rolled_in == round, targets)
