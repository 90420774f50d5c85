"""An encounter that a GM has prepared, and bringing it to the table."""

from collections.abc import Mapping, Sequence
from random import Random

from pydantic import BaseModel, Field

from rulesets.core import enemies, library, turn_order
from rulesets.core.encounter import Fight, Foe
from rulesets.core.errors import BadInput
from rulesets.core.play import Params
from rulesets.core.stat_lines import Kind
from rulesets.core.text import line, listed

MAX_SQUADS = 20


class Squad(BaseModel):
    """A line of a saved encounter. It is stored, so these names are permanent.

    `foe` is a copy of an adversary, with its id in the library, or else names an NPC's sheet.
    `key` tells the line from the others while they come and go.
    """

    key: str = Field(pattern=r"^[0-9a-z]{1,16}$")
    foe: Foe
    count: int = 1
    hidden: bool = False


def checked(kinds: Mapping[str, Kind], squads: Sequence[Squad]) -> list[Squad]:
    """The lines tidied, if they would fit on an empty table."""
    if len(squads) > MAX_SQUADS:
        raise BadInput(f"An encounter has at most {MAX_SQUADS} lines.")
    if len({squad.key for squad in squads}) < len(squads):
        raise BadInput("An encounter has the same line twice.")
    found = [_checked(kinds, squad) for squad in squads]
    total = sum(squad.count for squad in found)
    if total > enemies.MAX_FOES:
        raise BadInput(f"That makes {total} enemies, and a table has room for {enemies.MAX_FOES}.")
    return found


def _checked(kinds: Mapping[str, Kind], squad: Squad) -> Squad:
    key = line(squad.foe.id, 100, "An adversary’s id")
    if squad.foe.kind:
        foe = library.checked(kinds, squad.foe).model_copy(update={"id": key})
    else:
        foe = Foe(id=key, name=line(squad.foe.name))
    if squad.count < 1 or (squad.count > 1 and not foe.kind):
        raise BadInput(f"There cannot be {squad.count} of {foe.name}.")
    return squad.model_copy(update={"foe": foe})


def is_at_hand(fight: Fight, foe: Foe) -> bool:
    """False for an NPC whose sheet has left play."""
    return bool(foe.kind) or (foe.id in fight.builds and fight.builds[foe.id].kind == "npc")


def bring(fight: Fight, name: str, squads: Sequence[Squad], dice: Random) -> None:
    """Put the enemies on the table, less any NPC that has left play.

    In a running fight they are reinforcements. Otherwise the fight takes this name, and starts
    unless every enemy is hidden.
    """
    encounter = fight.encounter
    gone = [squad.foe.name for squad in squads if not is_at_hand(fight, squad.foe)]
    added = []
    for squad in squads:
        if is_at_hand(fight, squad.foe):
            added += enemies.enlist(fight, squad.foe, squad.count, hidden=squad.hidden)
    npcs_in_view = {squad.foe.id for squad in squads if not (squad.foe.kind or squad.hidden)}
    for foe in fight.foes:
        if foe.hidden and not foe.kind and foe.id in npcs_in_view:
            foe.hidden = False
            fight.say(f"{foe.name}: in view.")
            added.append(foe)
    if not added and (encounter.round or not fight.foes):
        raise BadInput(f"{name} has nobody to add to the table.")
    if gone:
        fight.say(f"Left out, as no longer in play: {listed(gone)}.")

    # Who came is for the GMs alone, whether or not the players hear that a fight has begun.
    arrivals = " ".join(said.text for said in fight.lines)
    fight.lines.clear()
    if encounter.round:
        fight.say(f"Reinforcements: {name}.", arrivals, secret=True)
        turn_order.place_newcomers(fight, dice)
        return
    encounter.name = name
    if all(foe.hidden for foe in fight.foes):
        fight.say(f"{name} is ready.", arrivals, secret=True)
    else:
        fight.say(f"{name} begins.", arrivals)
        turn_order.start(fight, Params(), dice)
