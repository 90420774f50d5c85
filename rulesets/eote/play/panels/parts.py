"""What more than one tab shows: the turn, the pool builder, and tracks of harm."""

from dataclasses import dataclass
from math import ceil

from rulesets.core import Value
from rulesets.core.play import Panel
from rulesets.eote.play import turn_costs
from rulesets.eote.play.defenders import stances
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.panels.tray import TrayShown
from rulesets.eote.rules.dice import Modifier

_MOST_PIPS = 40


@dataclass(frozen=True, kw_only=True)
class TurnShown(Panel):
    acted: bool
    maneuvers: int
    limit: int
    strain: int  # what the next maneuver costs
    waiting: list[Modifier]
    stances: list[str]

    @property
    def may_maneuver(self) -> bool:
        return self.maneuvers < self.limit


@dataclass(frozen=True, kw_only=True)
class SheetPanel(Panel):
    """What every tab has. A ship's own sheet has neither a turn nor a pool builder."""

    turn: TurnShown | None
    tray: TrayShown | None


@dataclass(frozen=True, kw_only=True)
class HarmTrack(Panel):
    """A bar that fills with harm. A long one has several points to a pip."""

    key: str
    label: str
    harm: int
    threshold: Value

    @property
    def limit(self) -> int:
        return int(self.threshold.shown)

    @property
    def pips(self) -> int:
        return max(min(self.limit, _MOST_PIPS), 0)

    @property
    def filled(self) -> int:
        return min(ceil(self.harm * self.pips / max(self.limit, 1)), self.pips)

    @property
    def over(self) -> bool:
        return self.harm > self.limit


def shown_turn(in_play: InPlay) -> TurnShown:
    state = in_play.state
    from_allies = [dice for dice in in_play.party.waiting if dice.giver != in_play.id]
    turn = turn_costs.present_turn(in_play)
    return TurnShown(
        acted=turn.acted,
        maneuvers=turn.maneuvers,
        limit=turn_costs.maneuver_limit(in_play),
        strain=turn_costs.maneuver_strain(in_play),
        waiting=[Modifier(w.label, w.effect, w.amount) for w in (*state.waiting, *from_allies)],
        stances=[
            f"{one.label}: {against} attacks on you {one.described}, until your next turn."
            for against in ("melee", "ranged")
            for one in stances(in_play, against)
        ],
    )
