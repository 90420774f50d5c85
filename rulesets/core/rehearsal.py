"""Playing an attack out on a copy of its fight, to learn whether the game can."""

from contextlib import suppress
from dataclasses import replace
from random import Random

from rulesets.core.attacks import Attack, Question
from rulesets.core.encounter import Fight
from rulesets.core.errors import BadInput
from rulesets.core.play import Params
from rulesets.core.referee import MAX_STEPS, Referee, next_in


def rehearse(fight: Fight, attack: Attack) -> None:
    """Try each answer to a waiting attack, and then first choices to its end.

    The rules may refuse any of it. An attack that was made up fails in the game in some other way.
    """
    with suppress(BadInput):
        found = next_in(fight, attack)
        choices = [choice.key for choice in found.choices] if isinstance(found, Question) else [""]
        for choice in choices:
            with suppress(BadInput):
                _play_out(fight, attack.but(stage="answer", needs_nod=False), choice)


def _play_out(fight: Fight, attack: Attack, choice: str) -> None:
    copy = replace(fight, encounter=fight.encounter.model_copy(deep=True))
    referee = Referee(copy, Random(0))
    for _ in range(MAX_STEPS):
        if not attack.waiting:
            return
        attack = referee.answer(attack, Params({"choice": choice, "words": "Some words"}))
        choice = ""
