"""Who may see an attack and act on it, and the words for it."""

from characters.models import LoggedAttack
from characters.queries.fights import LoadedFight
from rulesets.core.attacks import Attack, id_of


def may_see(at: LoadedFight, attack: Attack) -> bool:
    involved = (*attack.ends, attack.waits_for)
    return not attack.secret or any(at.plays(who) for who in involved)


def is_its_maker(at: LoadedFight, attack: Attack) -> bool:
    """Whether the user plays the attacker or, for typed numbers, the one who was hit."""
    return at.plays(id_of(attack.attacker or attack.target))


def undo_point(at: LoadedFight, logged: LoggedAttack) -> int | None:
    """The first press that this user's Undo takes back, or None if they have no Undo.

    Its maker undoes all of an attack. Anyone else takes back their last step, so that it waits
    again; or all of it, if it struck them without asking.
    """
    attack = logged.attack
    history = logged.history
    if logged.undone_at or not history:
        return None
    if is_its_maker(at, attack):
        return 0
    own = [place for place, press in enumerate(history) if any(map(at.plays, press.by))]
    if own:
        return own[-1]
    if attack.stage == "done" and at.plays(id_of(attack.target)):
        return 0
    return None


def headline(attack: Attack) -> str:
    weapon = f" ({attack.weapon})" if attack.weapon else ""
    if attack.by_hand:
        return f"An attack on {attack.target_name}{weapon}"
    return f"{attack.attacker_name} attacks {attack.target_name}{weapon}"
