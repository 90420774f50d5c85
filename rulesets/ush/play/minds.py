"""What Bewilder, Illusion, Persuade and Scan do to a mind, once their dice have fallen."""

from rulesets.core.text import counted
from rulesets.ush.play.blows import Blow, Harm, Mind, successes_in_words

_NO_EFFECT = "No effect"


def sway(blow: Blow, mind: Mind) -> Harm:
    """Every failure is told alike, so that only the working says what stood in the way."""
    harm = Harm(successes=blow.successes, told=_NO_EFFECT)
    if barred := _barred(blow, mind):
        harm.lines.append(barred)
        return harm
    needed, why = _needed(blow, mind)
    if why:
        harm.lines.append(f"It takes {successes_in_words(needed)}: {why}.")
    if blow.successes < needed:
        return harm
    harm.hit = True
    if blow.quality("bewilder"):
        harm.stuns = True
        harm.more_stuns = blow.successes - 1
        harm.told = f"Stunned for {counted(blow.successes, 'turn')}"
    elif blow.quality("scan"):
        harm.told = "Thoughts are read"
    elif mind.crowd:
        harm.told = "Believed by the whole group"
    else:
        harm.told = "Believed"
    return harm


def will_in_words(mind: Mind) -> str:
    if mind.assumed:
        return f"Willpower {mind.willpower}, as its stat line gives none"
    return f"Willpower {mind.willpower}"


def _barred(blow: Blow, mind: Mind) -> str:
    if mind.droid:
        return "The Living Force does not reach a droid."
    if blow.quality("scan") and mind.shrouded:
        return f"{mind.shrouded} hides this mind."
    persuade = blow.quality("persuade")
    if persuade and mind.has_force:
        return f"{persuade.source} fails on anyone who has the Force."
    if persuade and mind.willpower > persuade.amount:
        return f"{will_in_words(mind)}: {persuade.source} fails above {persuade.amount}."
    return ""


def _needed(blow: Blow, mind: Mind) -> tuple[int, str]:
    """The successes that it takes, and why if that is worth saying."""
    if illusion := blow.quality("illusion"):
        needed = mind.willpower + mind.force_defence
        why = will_in_words(mind)
        if mind.force_defence:
            why += f", plus Force Defence {mind.force_defence}"
        if mind.crowd:
            needed += illusion.amount
            why += f", and {illusion.amount} more for a group"
        return max(needed, 1), why
    if blow.quality("persuade"):
        return 1, f"the mind is open, with {will_in_words(mind)}"
    if blow.quality("scan") and mind.obscured:
        return max(mind.obscured.amount, 1), f"{mind.obscured.source} veils this mind"
    return 1, ""
