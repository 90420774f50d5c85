"""The encounter tracker's moves that every game shares: enemies, the order, and rounds."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import count, islice
from random import Random

from rulesets.core.encounter import SIDES, Fight, Foe, Move, Place, Rated
from rulesets.core.errors import BadInput
from rulesets.core.play import Params
from rulesets.core.ruleset import Ruleset
from rulesets.core.stat_lines import Field, Kind

MAX_FOES = 60
MAX_RATED = 12  # a stat line's weapons, and its skills
NAME_LENGTH = 60
NOTE_LENGTH = 300
PLAYERS_MOVES = frozenset({"done"})


def perform(fight: Fight, name: str, params: Params, dice: Random) -> None:
    """Make one move, and then give a place to anyone who has joined."""
    game = fight.game
    if name in game.foe_moves:
        foe = fight.foe(params)
        if not foe.kind or name not in _moves_of(fight, foe):
            raise BadInput(f"{foe.name} cannot do that. Reload the page.")
        line = game.foe_moves[name](fight, foe, params, dice)
        secret = line.secret or foe.hidden or params.flag("gm_only")
        fight.say(f"{foe.name}: {line.text}", line.detail, secret)
    elif move := {**_MOVES, **game.moves}.get(name):
        move(fight, params, dice)
    else:
        raise BadInput("The table has no such action. Reload the page.")
    place_newcomers(fight, dice)


def _moves_of(fight: Fight, foe: Foe) -> set[str]:
    offered = {form.action for form in fight.game.forms(fight.rules, foe)}
    return offered | fight.game.unlisted_foe_moves


def place_newcomers(fight: Fight, dice: Random) -> None:
    """In a running encounter, give a place in the order to anyone who has none."""
    if fight.encounter.round and not fight.game.by_side:
        _place_newcomers(fight, Params(), dice)


# Enemies


def _kind(fight: Fight, key: str) -> Kind:
    for kind in fight.game.kinds(fight.rules):
        if kind.key == key:
            return kind
    raise BadInput("This game has no enemy of that kind.")


def enlist(fight: Fight, model: Foe, copies: int = 1, *, hidden: bool = False) -> list[Foe]:
    """Add unhurt copies of a stat line, each with a name of its own, or else one NPC's sheet.

    A move that calls this outside `perform` then calls `place_newcomers`.
    """
    encounter = fight.encounter
    encounter.foes = fight.foes
    if model.kind:
        added = [_copy_of(fight, model, name) for name in _names(fight, model.name, copies)]
    elif model.id not in fight.builds or fight.builds[model.id].kind != "npc":
        raise BadInput(f"{model.name} is no longer in play.")
    elif any(foe.id == model.id for foe in encounter.foes):
        return []
    else:
        added = [Foe(id=model.id, name=fight.builds[model.id].name)]
    if len(encounter.foes) + len(added) > MAX_FOES:
        raise BadInput(f"There is room for {MAX_FOES} enemies. Remove one first.")
    for foe in added:
        foe.hidden = hidden
    encounter.foes += added
    names = added[0].name if len(added) == 1 else f"{added[0].name} to {added[-1].name}"
    fight.say(f"{names}: {'waiting unseen' if hidden else 'in the encounter'}.", secret=True)
    return added


def _copy_of(fight: Fight, model: Foe, name: str) -> Foe:
    copy = model.model_copy(deep=True)
    copy.id = str(fight.encounter.next_id)
    copy.name = name
    copy.stats = {stat.name: model[stat.name] for stat in _kind(fight, model.kind).stats}
    fight.encounter.next_id += 1
    return copy


def _names(fight: Fight, name: str, copies: int) -> list[str]:
    """Names that no enemy has yet: three Guards are Guard 1 to 3, and the next is Guard 4."""
    taken = {foe.name for foe in fight.foes}
    stem = re.sub(r" \d{1,3}$", "", name) if name in taken else name
    stem = stem[: NAME_LENGTH - 5]
    namesakes = (re.fullmatch(rf"{re.escape(stem)}(?: (\d{{1,4}}))?", one) for one in taken)
    last = max((int(found[1] or 1) for found in namesakes if found), default=0)
    if copies == 1 and not last and name not in taken:
        return [name]
    free = (f"{stem} {n}" for n in count(max(last, name in taken) + 1))
    return list(islice((one for one in free if one not in taken), copies))


def read_rated(fields: Sequence[Field], params: Params, part: str) -> list[Rated]:
    """A stat line's weapons or skills, from rows such as `weapon-0-name` and `weapon-0-damage`.

    A row that is blank, or ticked as `gone`, is left out.
    """
    found = []
    for row in range(MAX_RATED if fields else 0):
        stem = f"{part}-{row}-"
        if params.flag(f"{stem}gone"):
            continue
        named = [replace(one, name=stem + one.name) for one in fields]
        if name := params.text(f"{stem}name", limit=NAME_LENGTH):
            stats = {one.name.removeprefix(stem): one.read(params) for one in named}
            found.append(Rated(name=name, stats=stats))
        elif any(one.given(params) and one.read(params) != (one.value or 0) for one in named):
            raise BadInput(f"Give that {part} a name, or empty its numbers.")
    return found


def add_foe(fight: Fight, params: Params, dice: Random) -> None:
    kind = _kind(fight, params.text("kind"))
    foe = Foe(
        id="",
        name=params.text("name", kind.label, NAME_LENGTH),
        kind=kind.key,
        stats={stat.name: stat.read(params) for stat in kind.stats},
        note=params.text("note", limit=NOTE_LENGTH),
        weapons=read_rated(kind.weapon, params, "weapon"),
        skills=read_rated(kind.skill, params, "skill"),
    )
    copies = params.number("copies", 1, MAX_FOES, 1)
    if copies > 1:
        foe.model = foe.name
    enlist(fight, foe, copies, hidden=params.flag("hidden"))


def add_npc(fight: Fight, params: Params, dice: Random) -> None:
    who = params.choice("npc", [who for who, b in fight.builds.items() if b.kind == "npc"])
    enlist(fight, Foe(id=who, name=fight.builds[who].name), hidden=params.flag("hidden"))


def copy_foe(fight: Fight, params: Params, dice: Random) -> None:
    foe = fight.foe(params)
    _kind(fight, foe.kind)  # an NPC's sheet has no copies
    enlist(fight, foe, params.number("copies", 1, MAX_FOES, 1), hidden=foe.hidden)


def edit_foe(fight: Fight, params: Params, dice: Random) -> None:
    foe = fight.foe(params)
    kind = _kind(fight, foe.kind)
    fields = kind.fields
    ticks = {one.name: foe[one.name] for one in fields if one.tick}
    params.refuse_overwriting("name", foe.name)
    params.refuse_overwriting("note", foe.note)
    if _lists_anew(params, "weapon"):
        foe.weapons = read_rated(kind.weapon, params, "weapon")
    if _lists_anew(params, "skill"):
        foe.skills = read_rated(kind.skill, params, "skill")
    params = params.only_changed(now={"note": foe.note, **ticks})
    foe.stats |= {one.name: one.at(foe[one.name]).read(params) for one in fields}
    foe.name = params.text("name", foe.name, NAME_LENGTH)
    foe.note = params.text("note", limit=NOTE_LENGTH)
    fight.say(f"{foe.name}: set by hand.", secret=True)


def _lists_anew(params: Params, part: str) -> bool:
    """Whether a form sends the weapons or the skills, and has not said that it left them alone."""
    if "changed" in params:
        return any(name.startswith(f"{part}-") for name in params.texts("changed"))
    return f"{part}-0-name" in params


def hide_foe(fight: Fight, params: Params, dice: Random) -> None:
    foe = fight.foe(params)
    foe.hidden = params.flag("hidden")
    fight.say(f"{foe.name}: {'hidden' if foe.hidden else 'in view'}.", secret=foe.hidden)


def remove_foe(fight: Fight, params: Params, dice: Random) -> None:
    foe = fight.foe(params)
    fight.encounter.foes.remove(foe)
    fight.say(f"{foe.name}: removed.", secret=True)


def sit_out(fight: Fight, params: Params, dice: Random) -> None:
    who = params.choice("who", fight.builds)
    out = params.flag("out")
    others = [one for one in fight.encounter.absent if one != who and one in fight.builds]
    fight.encounter.absent = [*others, who] if out else others
    fight.say(f"{fight.builds[who].name} {'sits out' if out else 'is back in'}.", secret=True)


# The order


def insert(order: list[Place], place: Place) -> None:
    """Ahead of the first lower score, so that what the GM arranged by hand stays put."""
    lower = (n for n, other in enumerate(order) if other.score < place.score)
    order.insert(next(lower, len(order)), place)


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


def set_up(fight: Fight, params: Params, dice: Random) -> None:
    """The GM's choices of how attacks run, which outlast the encounter."""
    encounter = fight.encounter
    params = params.only_changed()
    for name in ("nod", "numbers_shown", "real_dice"):
        if name in params or params.flag("whole"):  # a plain form leaves out an unticked box
            setattr(encounter, name, params.flag(name))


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


_MOVES: dict[str, Move] = {
    "add-foe": add_foe,
    "add-npc": add_npc,
    "copy-foe": copy_foe,
    "edit-foe": edit_foe,
    "hide-foe": hide_foe,
    "remove-foe": remove_foe,
    "sit-out": sit_out,
    "start": start,
    "initiative": redo_initiative,
    "next-turn": next_turn,
    "next-round": next_round,
    "done": done,
    "set-up": set_up,
    "move-up": move_up,
    "group": group,
}
