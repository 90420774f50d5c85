"""One answer that serves for the rest of a group's attacks in a turn, so that it is asked once."""

from rulesets.core.attacks import Bout, Choice
from rulesets.core.encounter import Foe
from rulesets.core.play import Outcome
from rulesets.ush.encounter import stat_lines
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.state import MOST_LISTED

WAIVE = "waive"  # the key of the choice


def choices(bout: Bout, label: str, hint: str = "") -> list[Choice]:
    """None unless a group attacks, in an encounter."""
    body = bout.attacker.body
    if not (bout.fight.encounter.round and isinstance(body, Foe) and stat_lines.grouped(body)):
        return []
    hint = f"The same for the rest of {bout.attacker.name} this turn. {hint}".strip()
    return [Choice(key=WAIVE, label=label, button="For all", hint=hint)]


def is_waived(bout: Bout, character: InPlay, question: str) -> bool:
    return f"{question}:{bout.attacker.id}" in character.state.waived


def waive(bout: Bout, who: str, question: str) -> Outcome:
    state = InPlay.of(bout.scene(who)).state
    waived = (*state.waived, f"{question}:{bout.attacker.id}")
    return Outcome(state=state.but(waived=waived[-MOST_LISTED:]))
