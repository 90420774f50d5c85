"""What players may learn of an enemy, and the chances that are claimed."""

import pytest

from rulesets.core.encounter import Rated
from rulesets.core.participants import (
    attack_rules,
    bout_between,
)
from rulesets.fate import RULESET
from tests.rulesets.arena import every_fall
from tests.rulesets.fate.attacks.arenas import (
    SHIP,
    arena_of,
    officer,
    shoot,
)


def test_a_player_reads_the_same_whatever_a_secret_enemys_numbers_are():
    def read(rating, dice, boxes):
        arena = arena_of(shown=False)
        foe = officer(arena, skill=rating, defend=rating, boxes=boxes)
        arena.foe(foe).stats["box_1"] = boxes - 2
        arena.fight.as_gm = False
        seen = [arena.offers("ansa", foe)]
        attack = shoot(arena, foe, "0", dice)
        seen += [attack.verdict, [row for row in attack.rows if not row.tells]]
        arena.attack(foe, "ansa", real=dice)
        question = arena.question
        return [*seen, question.title, question.choices, [r for r in question.rows if not r.tells]]

    assert read(4, "-2", boxes=2) == read(1, "+1", boxes=3)


@pytest.mark.parametrize(("attacker", "target"), [("ansa", "1"), ("1", "ansa"), ("1", SHIP)])
def test_the_chance_to_hurt_agrees_with_every_fall_of_the_dice(attacker, target):
    """One side's dice are tried one by one, and the other's by their nine sums."""
    arena = arena_of()
    foe = officer(arena, skill=1, defend=3)
    arena.foe(foe).weapons = [Rated(name="Rifle", stats={"weapon": 1})]
    arena.move("set-up", real_dice=0)
    builds, stats = arena.builds, arena.foe(foe).stats
    bout = bout_between(arena.fight, attacker, target)
    offer = next(iter(arena.offers(attacker, target).values()))
    claimed = attack_rules(arena.fight).chance_to_hurt(bout, offer)

    def hurts(total, dice):
        arena.fight.builds, arena.foe(foe).stats, arena.dice = builds, stats, dice
        arena.attack(attacker, target, real=total)
        return arena.finish().hurt

    counts = dict(zip(range(-4, 5), (1, 4, 10, 16, 19, 16, 10, 4, 1), strict=True))
    counted = sum(
        count / 81 * every_fall(lambda dice, total=total: hurts(total, dice))[True]
        for total, count in counts.items()
    )
    assert claimed == pytest.approx(counted)


def test_every_stock_adversary_can_attack_and_be_attacked():
    stock = RULESET.encounter.adversaries(RULESET.rules())
    assert (len(stock), [foe.kind for foe in stock].count("ship")) == (12, 3)
    for foe in stock:
        arena = arena_of()
        arena.fight.encounter.foes.append(foe)
        arena.attack(foe.id, "ansa")
        assert arena.finish().verdict
        assert len(RULESET.encounter.figures(arena.fight, foe, foe.id)) == 3
        for form in RULESET.encounter.forms(RULESET.rules(), foe):
            arena.move(form.action, foe=foe.id, real="0", **form.fixed)
            assert form.pool in arena.fight.lines[-1].text
        arena.hit(foe.id, shifts=99)
        assert arena.fight.glance(foe).tone == "down"
