"""The rolls on the battle board that can still change, and what the viewer can invoke on them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulesets.core.play import Scene
from rulesets.fate.play import board_boosts, fate_points, invokes, mass_combat
from rulesets.fate.play.armies import is_on_our_side
from rulesets.fate.play.checks import Check
from rulesets.fate.play.party_state import Army, Battle
from rulesets.fate.play.state import state_of
from rulesets.fate.rules import dice, ladder


@dataclass(frozen=True, slots=True)
class Invokable:
    """An aspect, or the army's boost with this id."""

    text: str
    free: bool
    boost: int | str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class InvokingSide:
    """`price` is that of any other aspect, if one can be had. `better` is a re-roll's chance."""

    key: str
    army: str
    boosts: Sequence[Invokable]
    aspects: Sequence[Invokable]
    price: str
    better: float


@dataclass(frozen=True, slots=True, kw_only=True)
class BoardRoll:
    by: str
    mark: int
    hit: bool
    check: Check
    totals: str
    won: str
    sides: Sequence[InvokingSide]


def board_rolls(scene: Scene, battle: Battle) -> Iterator[BoardRoll]:
    for engaged in mass_combat.latest_attacks(battle):
        check = engaged.clash.roll
        if check is None or engaged.target.routed:
            continue
        ends = {"attack": engaged.attacker, "defence": engaged.target}
        sides = [_side(scene, battle, battle.army_of(ends[key]), key, check) for key in ends]
        yield BoardRoll(
            by=engaged.clash.by,
            mark=check.mark,
            hit=engaged.clash.damage > 0,
            check=check,
            totals=f"{ladder.rated(check.total)} against {ladder.rated(check.opposition)}",
            won=board_boosts.said(battle, check.mark),
            sides=[side for side in sides if side],
        )


def _side(scene: Scene, battle: Battle, army: Army, key: str, check: Check) -> InvokingSide | None:
    """None if the viewer has nothing to invoke for this army."""
    build = scene.build
    defends = key == "defence"
    aspects: list[invokes.Aspect] = []
    if is_on_our_side(scene, battle, army):
        state = state_of(build)
        invoked = check.their_invoked if defends else check.invoked
        aspects = invokes.usable(build, state, check.mark, invoked)
        price = "a fate point" if fate_points.held(build, state) else ""
    elif scene.as_gm:
        price = "the GM’s to count"
    else:
        return None
    boosts = board_boosts.usable(battle, army, check.mark)
    if not (boosts or aspects or price):
        return None
    throw = check.their_throw if defends else check.throw
    return InvokingSide(
        key=key,
        army=army.name,
        boosts=[Invokable(one.text, True, one.id) for one in boosts],
        aspects=[Invokable(one.text, one.free_to_use) for one in aspects],
        price=price,
        better=dice.odds(-throw.total).success,
    )
