"""What a sheet may do at an enemy with no roll: give Covering Fire, or keep hold of a mook."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from rulesets.core import Value
from rulesets.core.attacks import Attack, Bout, Offer, Participant, Result, Row, Taken
from rulesets.core.bystanders import bouts_with_others, bystanders, tick_fields
from rulesets.core.overruling import Breach
from rulesets.core.play import Outcome
from rulesets.core.stat_lines import Field
from rulesets.core.text import counted, listed
from rulesets.ush.attacks import ends
from rulesets.ush.attacks.ends import Options
from rulesets.ush.attacks.toll import Toll
from rulesets.ush.encounter import stat_lines
from rulesets.ush.play import turns
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.resolver import one_mook_down

COVER = "cover"
_HOLD = "hold"
_FRIEND = "friend"
_NO_POOL = Value("", "No roll", 0)


@dataclass(frozen=True)
class Ploy:
    """`offer` gives None unless the character has the ploy, and `declare` pays for it."""

    offer: Callable[[Bout, InPlay, Options], Offer | None]
    declare: Callable[[Bout, InPlay, Options], Taken]
    result: Callable[[Bout, Attack], Result]
    hurts: bool = False


def offers(bout: Bout, options: Options) -> list[Offer]:
    character = ends.sheet_of(bout, bout.attacker)
    if character is None or bout.aboard or bout.attacker.part or ends.is_ship(bout.target):
        return []
    return [offer for ploy in PLOYS.values() if (offer := ploy.offer(bout, character, options))]


def fields(bout: Bout, character: InPlay) -> list[Field]:
    covers = character.bonuses.best("cover-friends")
    if covers is None or character.state.covering:
        return []
    return tick_fields(_FRIEND, f"{covers.name} only for", _friends(bout))


# Covering Fire


def _friends(bout: Bout) -> list[Participant]:
    side = bout.attacker.side
    return [one for one in bystanders(replace(bout, target=bout.attacker)) if one.side == side]


def _covered(bout: Bout, options: Options) -> list[Participant]:
    """Those who were ticked, or else all of them."""
    friends = _friends(bout)
    return [one for one in friends if options.get(f"{_FRIEND}-{one.key}")] or friends


def _cover_offer(bout: Bout, character: InPlay, options: Options) -> Offer | None:
    covers = character.bonuses.best("cover-friends")
    if covers is None or character.state.covering:
        return None
    names = [one.name for one in _covered(bout, options)]
    is_free = bool(character.bonuses.on("cover-freely"))
    breaches = turns.action_breaches(character) if is_free else turns.attack_breaches(character)
    whom = listed(names) if names else "your friends"
    if len(names) > covers.amount:
        whom = "those you tick"
        why = f"It covers {counted(covers.amount, 'friend')} at most. Tick them in the options."
        breaches.append(Breach(covers.name, why))
    return Offer(
        key=COVER,
        name=covers.name,
        pool=_NO_POOL,
        hint=f"Shots at {whom} need 6s this turn{'' if is_free else ', and you make no attack'}",
        button="Cover",
        is_attack=False,
        rolls=False,
        breaches=breaches,
    )


def _cover(bout: Bout, character: InPlay, options: Options) -> Taken:
    covers = character.bonuses.best("cover-friends")
    assert covers is not None
    state = turns.with_style(character).but(covering=covers.name)
    if not character.bonuses.on("cover-freely"):
        state = turns.after_action(state)
    return Taken(outcome=Outcome(state=state), others=_covered(bout, options))


def _cover_result(bout: Bout, attack: Attack) -> Result:
    toll = Toll(bout)
    friends = [one.target for one in bouts_with_others(bout, attack)]
    for one in friends:
        if character := toll.sheet(one):
            covered = f"{bout.attacker.name}’s {attack.weapon}"
            toll.states[one.id] = character.state.but(covered=covered)
        else:
            toll.change(one, {"covered": 1})
    whom = listed([one.name for one in friends]) if friends else "those who are covered"
    return toll.result(f"Shots at {whom} need 6s this turn")


# A mook held by the throat


def _hold_offer(bout: Bout, character: InPlay, options: Options) -> Offer | None:
    hold = character.state.hold
    if hold is None or hold.target != bout.target.id:
        return None
    return Offer(
        key=_HOLD,
        name=hold.source,
        pool=_NO_POOL,
        hint="A second turn kills the mook",
        button="Hold",
        unusual=True,
        rolls=False,
        breaches=turns.attack_breaches(character),
    )


def _hold(bout: Bout, character: InPlay, options: Options) -> Taken:
    return Taken(outcome=Outcome(state=turns.after_action(character.state).but(attacked=True)))


def _hold_result(bout: Bout, attack: Attack) -> Result:
    toll = Toll(bout)
    rows = [Row(label=attack.weapon, shown="Held for a second turn")]
    if foe := toll.stat_line(bout.target):
        group = stat_lines.defender_of(bout.fight.rules, foe)
        if not group.standing:
            return Result(verdict="Already out of the fight")
        standing = toll.land(bout.target, one_mook_down(group))
        rows.append(
            Row(label=f"On {foe.name}", shown="Mook down", note=standing.told, tells=foe.id)
        )
    return replace(toll.result("Mook down"), rows=rows, hit=True, hurt=True)


PLOYS: Mapping[str, Ploy] = {
    COVER: Ploy(_cover_offer, _cover, _cover_result),
    _HOLD: Ploy(_hold_offer, _hold, _hold_result, hurts=True),
}
