"""Who may see an attack and act on it, and the words for it."""

from characters.models import LoggedAttack
from characters.queries.fights import LoadedFight
from rulesets.core import BadInput
from rulesets.core.attacks import Attack, Question, id_of
from rulesets.core.referee import next_in


def is_party_to(at: LoadedFight, attack: Attack) -> bool:
    """Whether the user plays someone who has a part in it, as a GM does."""
    involved = (*attack.ends, attack.waits_for, *(step.who for step in attack.steps))
    return any(at.plays(who) for who in involved)


def may_see(at: LoadedFight, attack: Attack) -> bool:
    return not attack.secret or is_party_to(at, attack)


def is_its_maker(at: LoadedFight, attack: Attack) -> bool:
    """Whether the user plays the attacker or, for numbers that a player typed, the one hit."""
    if attack.by_hand and not attack.by_gm:
        return at.plays(id_of(attack.target))
    return at.plays(id_of(attack.attacker))


def waits_for(at: LoadedFight, attack: Attack) -> str:
    """Who must answer now, which may be someone else than when the attack first asked."""
    found = next_in(at.fight, attack)
    return found.who if isinstance(found, Question) else attack.waits_for


def may_drop(at: LoadedFight, attack: Attack) -> bool:
    """Its maker may set an attack aside. So may its target, once it cannot go on."""
    if is_its_maker(at, attack):
        return True
    try:
        next_in(at.fight, attack)
    except BadInput:
        return is_party_to(at, attack)
    return False


def undo_point(at: LoadedFight, logged: LoggedAttack) -> int | None:
    """The first press that this user's Undo takes back, or None if they have no Undo.

    Its maker undoes all of an attack. Anyone else takes back their last step, so that it waits
    again; or all of it, if it struck them without asking. One that was set aside waits again.
    """
    attack = logged.attack
    history = logged.history
    if logged.undone_at or not history:
        return None
    if attack.stage == "dropped":
        return len(history) - 1 if is_party_to(at, attack) else None
    if is_its_maker(at, attack):
        return 0
    own = [place for place, press in enumerate(history) if any(map(at.plays, press.by))]
    if own:
        return own[-1]
    if attack.stage == "done" and at.plays(id_of(attack.target)) and not attack.others:
        return 0
    return None


def headline(attack: Attack) -> str:
    """Its verb suits one attacker or a group of them."""
    is_named = attack.weapon not in ("", "Attack")  # a stat line with no weapons has only that
    weapon = f" ({attack.weapon})" if is_named else ""
    if attack.by_hand:
        return f"An attack on {attack.target_name}{weapon}"
    if not attack.on_target:
        return f"{attack.attacker_name} used {attack.weapon}"
    if not attack.is_attack:
        return f"{attack.attacker_name} used {attack.weapon} on {attack.target_name}"
    return f"{attack.attacker_name} attacked {attack.target_name}{weapon}"
