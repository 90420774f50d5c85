"""The table's moves that start and end a fight, and keep its order, turns and rounds."""

from random import Random

from rulesets.core.encounter import SIDES, Fight, Place
from rulesets.core.errors import BadInput
from rulesets.core.play import Params
from rulesets.core.ruleset import Ruleset


def sit_out(fight: Fight, params: Params, dice: Random) -> None:
    who = params.choice("who", fight.builds)
    out = params.flag("out")
    others = [one for one in fight.encounter.absent if one != who and one in fight.builds]
    fight.encounter.absent = [*others, who] if out else others
    fight.say(f"{fight.builds[who].name} {'sits out' if out else 'is back in'}.", secret=True)


def insert(order: list[Place], place: Place) -> None:
    """Ahead of the first lower score, so that what the GM arranged by hand stays put."""
    lower = (n for n, other in enumerate(order) if other.score < place.score)
    order.insert(next(lower, len(order)), place)


def place_newcomers(fight: Fight, dice: Random) -> None:
    """In a running encounter, give a place in the order to anyone who has none."""
    if fight.encounter.round and not fight.game.by_side:
        _place_newcomers(fight, Params(), dice)


def _place_newcomers(fight: Fight, params: Params, dice: Random) -> None:
    encounter = fight.encounter
    present = fight.combatants
    here = set(SIDES) if fight.game.by_side else {one.id for one in present}
    if encounter.turn not in here:
        later = (place.who for place in _after(fight) if place.who in here)
        encounter.turn = next(later, "")
    encounter.order = [place for place in encounter.order if place.who in here]
    placed = {place.who for place in encounter.order}
    for place in fight.game.places(fight, [c for c in present if c.id not in placed], params, dice):
        insert(encounter.order, place)


def _after(fight: Fight) -> list[Place]:
    """The places still to act this round. With no one acting, the round is played out."""
    order = fight.encounter.order
    turn = fight.encounter.turn
    return next((order[n + 1 :] for n, place in enumerate(order) if place.who == turn), [])


def _able(fight: Fight, places: list[Place]) -> str:
    """The first who can act. A player's character is never skipped, since the GM may allow it."""
    able = {*SIDES, *(one.id for one in fight.standing("foes"))}
    able |= {one.id for one in fight.combatants if one.side == "party"}
    return next((place.who for place in places if place.who in able), "")


def _running(fight: Fight) -> None:
    if not fight.encounter.round:
        raise BadInput("No encounter is under way. Start one first.")


def _decide(fight: Fight, params: Params, dice: Random) -> None:
    fight.encounter.order = []
    _place_newcomers(fight, params, dice)


def _open_round(fight: Fight) -> None:
    encounter = fight.encounter
    encounter.done = []
    encounter.turn = _able(fight, encounter.order)
    text = f"{fight.game.round_name} {encounter.round}."
    if fight.game.by_side:
        first, second = encounter.order
        text += f" {SIDES[first.side]} has the initiative, {first.shown} against {second.shown}."
    fight.say(text)
    fight.game.begin_turn(fight)


def start(fight: Fight, params: Params, dice: Random) -> None:
    if fight.encounter.round:
        raise BadInput("An encounter is already under way.")
    if not fight.combatants:
        raise BadInput("Nobody is here to fight. Add an enemy or a character first.")
    fight.encounter.round = 1
    redo_initiative(fight, params, dice)
    fight.game.begin_round(fight, dice)


def redo_initiative(fight: Fight, params: Params, dice: Random) -> None:
    _running(fight)
    fight.encounter.way = params.text("way", limit=40)
    _decide(fight, params, dice)
    _open_round(fight)


def next_turn(fight: Fight, params: Params, dice: Random) -> None:
    _running(fight)
    if who := _able(fight, _after(fight)):
        fight.encounter.turn = who
        fight.game.begin_turn(fight)
    else:
        next_round(fight, params, dice)


def done(fight: Fight, params: Params, dice: Random) -> None:
    """A player ends their character's turn. Only the GM ends a round."""
    _running(fight)
    encounter = fight.encounter
    who = params.choice("who", fight.builds if fight.as_gm else fight.mine)
    is_behind = params.number("round", 0, 10**6, encounter.round) != encounter.round
    if is_behind or not may_act(fight, who):
        raise BadInput(f"It is not {fight.builds[who].name}’s turn.")
    encounter.done.append(who)
    fight.game.end_turn(fight, who)
    side = [one.id for one in fight.standing("party")]
    has_ended = not fight.game.by_side or all(one in encounter.done for one in side)
    if has_ended and _able(fight, _after(fight)):
        next_turn(fight, params, dice)


def may_act(fight: Fight, who: str) -> bool:
    """Whether it is the turn of a player's character, or of a place that they may take."""
    encounter = fight.encounter
    acting = next((place for place in encounter.order if place.who == encounter.turn), None)
    if acting is None or who in encounter.done or who not in [c.id for c in fight.combatants]:
        return False
    if fight.game.by_side or fight.game.slots:
        return acting.side == "party" and who in fight.party
    return acting.who == who


def next_round(fight: Fight, params: Params, dice: Random) -> None:
    _running(fight)
    encounter = fight.encounter
    encounter.round += 1
    encounter.led = encounter.order[0].side if encounter.order else None
    if fight.game.each_round:
        _on_every_sheet(fight, fight.game.each_round, foes=True)
    fight.game.end_round(fight)
    if fight.game.by_side:
        _decide(fight, Params(), dice)
    _open_round(fight)
    fight.game.begin_round(fight, dice)


def _on_every_sheet(fight: Fight, action: str, foes: bool) -> None:
    """The party and its ships. With `foes`, all who take part in the fight, and only those."""
    ids = fight.party
    if foes and fight.encounter.round:
        ids = [who for who in fight.builds if fight.takes_part(who)]
    elif foes:
        ids = [who for who in fight.builds if who in ids or fight.takes_part(who)]
    fight.builds = fight.on_sheets(action, ids, Params())


def move_up(fight: Fight, params: Params, dice: Random) -> None:
    """Swap a place with the one before it. If that one was acting, the turn passes."""
    encounter = fight.encounter
    at = [place.who for place in encounter.order].index(chosen_place(fight, params).who)
    if at:
        earlier, later = encounter.order[at - 1 : at + 1]
        encounter.order[at - 1 : at + 1] = later, earlier
        if encounter.turn == earlier.who:
            encounter.turn = later.who


def chosen_place(fight: Fight, params: Params) -> Place:
    for place in fight.encounter.order:
        if place.who == params.text("who"):
            return place
    raise BadInput("That place has left the order.")


def group_labels(ruleset: Ruleset) -> dict[str, str]:
    """The group actions' labels by name. Where no action closes a fight, its name is empty."""
    return {ruleset.encounter.closing: "End the encounter", **dict(ruleset.play.group_actions)}


def group(fight: Fight, params: Params, dice: Random) -> None:
    """One of the game's group actions. The one that closes a fight clears the tracker too."""
    labels = group_labels(fight.rules.ruleset)
    name = params.choice("name", labels)
    closes = name == fight.game.closing
    if name:
        _on_every_sheet(fight, name, foes=closes)
    fight.say(f"{labels[name]}, for everyone.")
    if closes:
        _clear(fight)


def _clear(fight: Fight) -> None:
    encounter = fight.encounter
    encounter.name = ""
    encounter.done = []
    encounter.round = 0
    encounter.turn = ""
    encounter.led = None
    encounter.order = []
    encounter.foes = [foe for foe in fight.foes if fight.game.outlasts(fight, foe)]
    fight.game.close(fight)
