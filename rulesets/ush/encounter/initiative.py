"""Which side goes first: a die for each, and who wins a tie."""

from random import Random

from rulesets.core import Build
from rulesets.core.encounter import SIDES, Fight, Place, Side
from rulesets.core.play import Params
from rulesets.core.stat_lines import Field
from rulesets.ush.rules import traits

_DICE = {
    side: Field(side, f"{name}’s die, if real", value=None, low=1, high=6)
    for side, name in SIDES.items()
}
_RIVALS = Field("rivals", "The enemy are players too", tick=True)
FIELDS = (*_DICE.values(), _RIVALS)


def places(fight: Fight, params: Params, dice: Random) -> list[Place]:
    faces = {
        side: die.read(params) if die.given(params) else dice.randint(1, 6)
        for side, die in _DICE.items()
    }
    winner, why = _wins_a_tie(fight, params)
    is_tie = faces["party"] == faces["foes"]
    return [
        Place(
            who=side,
            side=side,
            score=(face, side == winner),
            shown=str(face),
            working=why if is_tie and side == winner else "",
        )
        for side, face in faces.items()
    ]


def _wins_a_tie(fight: Fight, params: Params) -> tuple[Side, str]:
    led = fight.encounter.led
    if led:
        return "foes" if led == "party" else "party", "Wins a tie, having gone second"
    if _RIVALS.read(params):
        ours = _leaning(fight, "party")
        theirs = _leaning(fight, "foes")
        if ours != theirs:
            return "party" if ours > theirs else "foes", "The Light Side wins a first tie"
    return "party", "The players win a first tie"


def _leaning(fight: Fight, side: Side) -> int:
    """1 if more of its Force users are of the Light Side, -1 if more are Dark, or else 0."""
    sheets = [one.body for one in fight.combatants if one.side == side]
    sides = [traits.side_of(body) for body in sheets if isinstance(body, Build)]
    lead = sum(1 if one.light else -1 for one in sides if one)
    return (lead > 0) - (lead < 0)
