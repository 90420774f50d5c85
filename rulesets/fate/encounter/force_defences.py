"""An NPC's Force defence on the enemy's own side, which no sheet can reach."""

from random import Random

from rulesets.core import BadInput
from rulesets.core.encounter import Fight, Foe
from rulesets.core.play import Params
from rulesets.core.text import listed
from rulesets.fate.play import force_effects
from rulesets.fate.play.actions.force import ELSEWHERE
from rulesets.fate.play.state import Lasting, state_of


def casters(fight: Fight) -> list[Foe]:
    """The enemies that have sheets. Reading those would slow the table, so any may be chosen."""
    return [foe for foe in fight.foes if fight.as_gm and not foe.kind]


def give(fight: Fight, params: Params, dice: Random) -> None:
    """Finish the effect that waits on an NPC's sheet, with its defence on the enemies chosen."""
    caster = params.choice("caster", [foe.id for foe in casters(fight)])
    build = fight.builds[caster]
    casting = state_of(build).casting
    defence = force_effects.defence_of(build, casting) if casting else None
    if casting is None or defence is None:
        raise BadInput(f"{build.name} has no defence to give. Roll one on their Force tab first.")
    chosen = [foe for foe in fight.foes if foe.id in params.texts("on")]
    if not chosen:
        raise BadInput("Tick the enemy who gets the defence.")
    if len(chosen) > 1 and not casting.effect.zones:
        fight.refuse(*force_effects.ONE_TARGET)
    if [foe.id for foe in chosen] == [caster]:
        fight.builds = fight.on_sheets("force-finish", [caster], Params())
    else:
        fight.builds = fight.on_sheets("force-finish", [caster], Params({"on": ELSEWHERE}))
        for foe in chosen:
            _put_on(fight, foe, force_effects.given(build, defence))
    names = listed([foe.name for foe in chosen])
    fight.say(f"{build.name} shields {names}: +{defence.defence} to defend.", secret=True)


def _put_on(fight: Fight, foe: Foe, defence: Lasting) -> None:
    """A stat line has room for one defence, and keeps the stronger."""
    if foe.kind:
        if foe["force_defence"] > defence.defence:
            fight.say(f"{foe.name} keeps its stronger Force defence.", secret=True)
            return
        rounds = 0 if defence.rounds is None else defence.rounds + 1
        foe.stats |= {"force_defence": defence.defence, "defence_rounds": rounds}
        return
    fields = {"name": defence.name, "defence": str(defence.defence)}
    if defence.rounds is not None:
        fields["rounds"] = str(defence.rounds)
    fight.builds = fight.on_sheets("add-defence", [foe.id], Params(fields))
