"""A guided weapon's second attack, after a miss."""

from random import Random

from rulesets.core.attacks import Attack, Bout, Question, Taken
from rulesets.core.play import Outcome, Params
from rulesets.eote.attacks import steps
from rulesets.eote.attacks.rolling import roll_choice
from rulesets.eote.play import attack_dice
from rulesets.eote.play.hits import Defender
from rulesets.eote.play.roll_record import RollData, thrown
from rulesets.eote.rules.dice import DIFFICULTIES, Modifier, assemble

_SILHOUETTE = 0  # a missile's


def dice_against(rating: int, target: Defender) -> list[Modifier]:
    if not rating:
        return []
    difficulty = attack_dice.gunnery_difficulty(_SILHOUETTE, target.silhouette)
    found = [
        Modifier(f"Guided {rating}", "ability", rating),
        Modifier(DIFFICULTIES[difficulty], "difficulty", difficulty),
        *attack_dice.defenses(target, melee=False, guided=True),
    ]
    return [one for one in found if one.amount]


def _dice(attack: Attack) -> list[Modifier]:
    return [Modifier(*one) for one in steps.declared(attack).homing]


def ask(bout: Bout, attack: Attack) -> Question:
    choice = roll_choice(bout, attack, _dice(attack), "to hit")
    return Question(
        key=steps.GUIDED, who=bout.attacker.id, title="It comes round again", choices=[choice]
    )


def roll(attack: Attack, params: Params, dice: Random) -> Taken:
    modifiers = _dice(attack)
    working = tuple((one.label, one.described) for one in modifiers)
    record = RollData(label=f"{attack.weapon}, guided", working=working, refereed=True)
    pool = assemble(modifiers).checked()
    return Taken(outcome=Outcome(roll=thrown(record, pool, params, dice).rolled()))


def second_roll(attack: Attack) -> RollData | None:
    step = attack.step(steps.GUIDED)
    return RollData.model_validate(step.roll.data) if step and step.roll else None
