"""Match-ups against brute force, and what a player may learn of an enemy."""

import json
from dataclasses import asdict, replace
from random import Random

import pytest

from rulesets.core.participants import best_attack, bout_between
from tests.rulesets.arena import every_fall
from tests.rulesets.d6.scenes import D6Arena, person, starship

HERO = {"attribute:dexterity": "1D", "attribute:strength": "0D+1"}


@pytest.mark.parametrize(
    ("attacker", "hero", "foe", "wild_one"),
    [
        ("hero", {"skill:brawling": "0D+2"}, {"parry": "2D+1", "strength": "0D+1"}, "count"),
        ("hero", {"attribute:strength": "1D"}, {"parry": "0D", "strength": "0D+2"}, "drop"),
        ("hero", {"skill:brawling": "0D+2"}, {"parry": "0D", "strength": "1D"}, "count"),
        ("1", {"attribute:dexterity": "2D"}, {"attack": "1D+1", "damage": "0D+2"}, "count"),
        ("1", {"attribute:dexterity": "2D+1"}, {"attack": "1D", "damage": "0D+2"}, "drop"),
        ("1", {}, {"attack": "2D", "damage": "0D+2"}, "drop"),
    ],
)
def test_the_chance_to_hurt_is_that_of_every_way_the_dice_can_fall(attacker, hero, foe, wild_one):
    """Each brawl has two dice in all. The wild die never ends, so the rarest falls are a margin."""
    arena = D6Arena(hero=person(HERO | hero, options={"wild_one": wild_one}), real_dice=False)
    arena.add("person", style=2, **foe)
    target = "1" if attacker == "hero" else "hero"
    start = arena.fight
    _, exact = best_attack(bout_between(start, attacker, target))

    def play(dice):
        arena.fight = replace(start, encounter=start.encounter.model_copy(deep=True))
        arena.dice = dice
        arena.attack(attacker, target)
        return arena.finish().hurt

    fell = every_fall(play, smallest=0.9 / 6**5)
    assert fell[None] < 0.005
    assert fell[True] - 1e-9 <= exact <= fell[True] + fell[None] + 1e-9
    assert 0.05 < exact < 0.95


def test_a_match_up_does_not_turn_the_ships_guns_on_someone_on_foot():
    arena = D6Arena(hero=person(gear=["weapon:blaster-pistol"]), ship=starship("x-wing"))
    on_foot, _ = best_attack(bout_between(arena.fight, "hero", arena.stock("thug")))
    in_space, _ = best_attack(bout_between(arena.fight, "hero", arena.stock("tie-fighter")))
    assert (on_foot.aboard, in_space.aboard) == (False, True)


def seen_by_the_player(numbers, attacker, target, totals):
    """All that reaches a player from one attack, with these totals rolled in turn."""
    arena = D6Arena(hero=person(gear=["weapon:blaster-pistol"]))
    arena.add("person", name="Guard", **numbers)
    arena.move("start")
    arena.fight.as_gm = False
    seen = [asdict(offer) for offer in arena.offers("hero", "1").values()]
    first, *rest = totals
    arena.attack(attacker, target, real=first)
    for total in rest:
        if arena.question.who == "hero":
            seen.append(asdict(replace(arena.question, rows=())))
        seen.append([row.label if row.tells else row.model_dump() for row in arena.last.rows])
        arena.answer(real=total)
    attack = arena.last
    seen.append([row.label if row.tells else row.model_dump() for row in attack.rows])
    seen += [asdict(step.roll) for step in attack.steps if step.who == "hero"]
    return json.dumps([*seen, attack.verdict])


WEAK = {"attack": "3D", "damage": "3D", "dodge": "4D", "strength": "2D"}
STRONG = {"attack": "7D", "damage": "6D", "dodge": "8D", "strength": "3D", "armour": "1D"}


def test_attacking_tells_a_player_nothing_of_an_enemys_dice_or_totals():
    weak = seen_by_the_player(WEAK, "hero", "1", (20, 9, 15, 8))
    assert weak == seen_by_the_player(STRONG, "hero", "1", (20, 17, 15, 11))
    assert "Wounded" in weak


def test_being_attacked_tells_a_player_the_totals_and_not_the_dice():
    weak = seen_by_the_player(WEAK, "1", "hero", (12, 9, 15, 8))
    assert weak == seen_by_the_player(STRONG, "1", "hero", (12, 9, 15, 8))
    assert "12 to hit" in weak


def hurt_by(route, damage, resisted, level, kind):
    """The health that one hit leaves, by one of the routes that lead to it."""
    wounds = ("healthy", "wounded", "wounded-twice", "incapacitated", "mortally-wounded")
    damages = ("sound", "light", "heavy", "severe", "destroyed")
    sheet = person(play={"wound": wounds[level]})
    if kind == "ship":
        sheet = starship("tie-fighter", play={"damage": damages[level]})
    arena = D6Arena(sheet=sheet)
    arena.add(kind, dodge="0D")
    arena.move("edit-foe", foe="1", level=level)
    shooter = arena.add(kind)
    who, how = route
    if how == "attack":
        arena.attack(shooter, who, real=99)
        if arena.question.key == "defend":
            arena.answer("stand", own_dice=1)
        arena.rolls(damage, resisted)
    elif how == "by hand":
        arena.hit(who, damage=damage, own_dice=1)
        arena.rolls(resisted)
    elif who == "sheet":
        arena.do(who, "ship-resist" if kind == "ship" else "resist", damage=damage, real=resisted)
    else:
        arena.move("hit", foe=who, damage=damage, resisted=resisted)
    if who != "sheet":
        return arena.foe(who)["level"], arena.foe(who)["stuns"]
    state = arena.state(who)
    if kind == "ship":
        return damages.index(state.damage), len(state.ionised)
    return (*wounds, "dead").index(state.wound), len(state.stuns)


def test_one_hit_has_one_outcome_by_every_route_on_a_sheet_and_on_a_stat_line():
    random = Random(6)
    routes = [(who, how) for who in ("sheet", "1") for how in ("attack", "by hand", "released")]
    outcomes = set()
    for _ in range(30):
        hit = (random.randint(7, 28), 10, random.randint(0, 4), random.choice(("person", "ship")))
        (outcome,) = {hurt_by(route, *hit) for route in routes}
        outcomes.add(outcome)
    assert len(outcomes) > 5
