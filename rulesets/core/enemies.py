"""The table's moves that add, change and remove enemies."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import count, islice
from random import Random

from rulesets.core.encounter import Fight, Foe, Rated
from rulesets.core.errors import BadInput
from rulesets.core.play import Params
from rulesets.core.stat_lines import Field, Kind

MAX_FOES = 60
MAX_RATED = 12  # a stat line's weapons, and its skills
NAME_LENGTH = 60
NOTE_LENGTH = 300


def _kind(fight: Fight, key: str) -> Kind:
    for kind in fight.game.kinds(fight.rules):
        if kind.key == key:
            return kind
    raise BadInput("This game has no enemy of that kind.")


def enlist(fight: Fight, model: Foe, copies: int = 1, *, hidden: bool = False) -> list[Foe]:
    """Add unhurt copies of a stat line, each with a name of its own, or else one NPC's sheet.

    A move that calls this outside `tracker.perform` then calls `turn_order.place_newcomers`.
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
    if foe.hidden:
        fight.game.after_leaving(fight)


def remove_foe(fight: Fight, params: Params, dice: Random) -> None:
    foe = fight.foe(params)
    fight.encounter.foes.remove(foe)
    fight.say(f"{foe.name}: removed.", secret=True)
    fight.game.after_leaving(fight)
