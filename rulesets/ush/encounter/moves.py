"""The GM's moves: drawing from the Refresh deck, and keeping the score of a space battle."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from rulesets.core import BadInput
from rulesets.core.encounter import SIDES, Fight, Side
from rulesets.core.play import Params, read_state
from rulesets.ush.encounter.state import EncounterState, change, state_of
from rulesets.ush.play.state import PartyState

DECK = 9
MAX_HITS = 99
MAX_BATTLE_ROUNDS = 100


class Score(NamedTuple):
    """The finished rounds of a space battle that each side has won."""

    ours: int
    theirs: int


def draw(fight: Fight, params: Params, dice: Random) -> None:
    """The Ace is as likely to be any card that is left, so no order need be kept secret."""
    drawn = state_of(fight).drawn
    if dice.randint(1, DECK - drawn) == 1:
        change(fight, drawn=0, ace=True)
        tell_the_sheets(fight, fight.encounter.round)
        fight.say("The Ace: this is a Refresh turn.")
    else:
        change(fight, drawn=drawn + 1, ace=False)
        fight.say("No Refresh.")


def tell_the_sheets(fight: Fight, refresh_turn: int) -> None:
    """A sheet cannot see the deck, so the party's state says which turn is a Refresh turn."""
    if read_state(PartyState, fight.shared).refresh_turn != refresh_turn:
        fight.shared = PartyState(refresh_turn=refresh_turn).model_dump(mode="json")


def round_result(ours: int, theirs: int) -> str:
    """How a round of a space battle went for the party, given each side's hits."""
    if ours > theirs:
        return "Won"
    if ours < theirs:
        return "Lost"
    return "Drawn"


def rounds_won(hits: Sequence[tuple[int, int]]) -> Score:
    results = [round_result(ours, theirs) for ours, theirs in hits[:-1]]
    return Score(ours=results.count("Won"), theirs=results.count("Lost"))


def battle_under_way(fight: Fight) -> tuple[tuple[int, int], ...]:
    if hits := state_of(fight).hits:
        return hits
    raise BadInput("No space battle is under way. Begin one first.")


def with_hits(fight: Fight, side: str, by: int) -> EncounterState:
    """The encounter's state, with more hits for a side in the battle's open round."""
    *earlier, (ours, theirs) = battle_under_way(fight)
    if side == "party":
        ours += by
    else:
        theirs += by
    return state_of(fight).but(hits=(*earlier, (_within_limits(ours), _within_limits(theirs))))


def after_hit_on(fight: Fight, side: Side) -> EncounterState | None:
    """The state once a ship of this side has been hit, or None if no battle is under way."""
    if not state_of(fight).hits:
        return None
    return with_hits(fight, "foes" if side == "party" else "party", 1)


def _within_limits(hits: int) -> int:
    return min(max(hits, 0), MAX_HITS)


def battle_hit(fight: Fight, params: Params, dice: Random) -> None:
    by = params.number("by", -MAX_HITS, MAX_HITS)
    fight.keep(with_hits(fight, params.choice("side", SIDES), by))


def battle_round(fight: Fight, params: Params, dice: Random) -> None:
    """Begin a space battle, or end its round and open the next."""
    hits = state_of(fight).hits
    if len(hits) >= MAX_BATTLE_ROUNDS:
        raise BadInput(f"A battle lasts at most {MAX_BATTLE_ROUNDS} rounds. End this one first.")
    change(fight, hits=(*hits, (0, 0)))
    if hits:
        _say_last_round(fight, hits)
    else:
        fight.say("A space battle begins.")


def _say_last_round(fight: Fight, hits: Sequence[tuple[int, int]]) -> None:
    ours, theirs = hits[-1]
    result = round_result(ours, theirs).lower()
    fight.say(f"Round {len(hits)} of the space battle is {result}: hits {ours} to {theirs}.")


def battle_end(fight: Fight, params: Params, dice: Random) -> None:
    """The open round counts, if anyone has been hit in it."""
    hits = battle_under_way(fight)
    if any(hits[-1]):
        _say_last_round(fight, hits)
        hits = (*hits, (0, 0))
    won, lost = rounds_won(hits)
    change(fight, hits=(), wings=(), flagship=None)
    fight.say(f"The space battle ends. Rounds won: {won}. Rounds lost: {lost}.")
