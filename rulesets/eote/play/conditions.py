"""Conditions, such as being prone or disoriented: what each does, and a character's own."""

from collections.abc import Collection, Iterator

from rulesets.core.text import counted
from rulesets.eote.models.effects import ConditionKind
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.state import MAX_HARM, MAX_ROUNDS, Condition, PlayState
from rulesets.eote.rules.dice import Modifier

EFFECTS: dict[ConditionKind, str] = {
    "staggered": "no actions",
    "immobilized": "no maneuvers",
    "disoriented": "a setback on every check",
    "burning": "damage as each round ends, less soak",
    "prone": "easier to hit in melee and harder to shoot, with a setback on melee attacks",
    "exposed": "no defense",
    "disarmed": "a weapon is on the ground",
    "distracted": "no free maneuver",
    "hobbled": "1 strain for each move, until the encounter ends",
    "berated": "a setback on every check",
    "inspired": "a boost on every check",
}
# An action can end these early: its name, and its check's skill and difficulty.
ESCAPES: dict[str, tuple[str, str, int]] = {
    "immobilized": ("Break free", "athletics", 3),
    "burning": ("Put it out", "coordination", 2),
}
# These last until a maneuver ends them, whose name this is.
ENDED_BY: dict[ConditionKind, str] = {"prone": "Stand up", "disarmed": "Pick it up"}


def rounds_of(kind: ConditionKind, rating: int, *, has_had_turn: bool) -> int:
    """How many rounds must end. This one counts only if the sufferer's turn is still to come."""
    if kind in ENDED_BY or kind == "hobbled":
        return 0
    if kind == "exposed":
        return 1
    rating = max(rating, 1)
    if has_had_turn and kind != "burning":
        rating += 1
    return min(rating, MAX_ROUNDS)


def until(rounds: int) -> str:
    if rounds == 1:
        return "until this round ends"
    return f"for {counted(rounds, 'round')}, counting this one"


def own_dice(kinds: Collection[str], *, melee: bool) -> Iterator[Modifier]:
    """What conditions add to their sufferer's check."""
    if "disoriented" in kinds:
        yield Modifier("Disoriented", "setback", 1)
    if "berated" in kinds:
        yield Modifier("Berated", "setback", 1)
    if "inspired" in kinds:
        yield Modifier("Inspired", "boost", 1)
    if "prone" in kinds and melee:
        yield Modifier("Prone", "setback", 1)


def attackers_dice(kinds: Collection[str], against: str) -> list[Modifier]:
    """What they add to a `melee` or `ranged` attack on their sufferer."""
    if "prone" not in kinds:
        return []
    return [Modifier("The target is prone", "boost" if against == "melee" else "setback", 1)]


def kinds_of(state: PlayState) -> list[ConditionKind]:
    return list(dict.fromkeys(condition.kind for condition in state.conditions))


def dropped(state: PlayState) -> list[str]:
    """The keys of the weapons that are on the ground."""
    return [one.item for one in state.conditions if one.kind == "disarmed"]


def inflict(
    in_play: InPlay, kind: ConditionKind, rating: int = 1, damage: int = 0, who: str = ""
) -> Condition | None:
    """Returns the condition as it now stands, or None if there was no weapon to drop.

    One that is already suffered keeps the longer time and the greater damage.
    """
    who = who or in_play.id
    if kind == "disarmed":
        return _disarm(in_play)
    rounds = rounds_of(kind, rating, has_had_turn=in_play.has_had_turn(who))
    kept = []
    for condition in in_play.state_of(who).conditions:
        if condition.kind == kind:
            rounds = max(rounds, condition.rounds)
            damage = max(damage, condition.damage)
        else:
            kept.append(condition)
    inflicted = Condition(kind=kind, rounds=rounds, damage=min(damage, MAX_HARM))
    in_play.change(who, conditions=[*kept, inflicted])
    return inflicted


def end(in_play: InPlay, kinds: Collection[str]) -> list[str]:
    """End these, and return the ones that were suffered."""
    state = in_play.state
    in_play.change(conditions=[one for one in state.conditions if one.kind not in kinds])
    return [kind for kind in kinds_of(state) if kind in kinds]


def _disarm(in_play: InPlay) -> Condition | None:
    """It is the weapon last used, or else the first that is carried."""
    state = in_play.state
    held = [key for key in in_play.stats.weapons if key not in dropped(state)]
    if not held:
        return None
    inflicted = Condition(kind="disarmed", item=state.wielded if state.wielded in held else held[0])
    in_play.change(conditions=[*state.conditions, inflicted])
    return inflicted


def described(in_play: InPlay, condition: Condition) -> str:
    effect = EFFECTS[condition.kind]
    if condition.damage:
        effect = f"{condition.damage} {effect}"
    if weapon := in_play.stats.weapons.get(condition.item):
        effect = f"{weapon.name} is on the ground"
    if condition.rounds:
        effect += f" ({until(condition.rounds)})"
    return f"{condition.kind.capitalize()}: {effect}"
