"""The chance to hurt, against every fall of the dice through the referee."""

from copy import deepcopy
from dataclasses import replace

import pytest

from rulesets.core.participants import best_attack, bout_between
from rulesets.ush import RULESET
from rulesets.ush.rules.dice import FaceTurn, Throw
from rulesets.ush.rules.odds import distribution, falls
from tests.rulesets.arena import every_fall
from tests.rulesets.ush.fights import OWNER, Table
from tests.rulesets.ush.scenes import TRAINED, Player

FOE = "1"
SABRE = {"weapon": "lightsabre"}
GUARDED = SABRE | {"active": "focussed-guard", "tapped": "focussed-guard"}
SOAKING = SABRE | {"active": "balanced-guard", "mastered": "alacrity", "invoked": {"sidestep": 1}}
GUNSLINGER = {"weapon": "heavy-blaster", "active": "gunslinger"}
CLUMSY = TRAINED | {"attribute:agility": 1, "attribute:dexterity": 1, "skill:combat": 1}


@pytest.mark.parametrize(
    ("traits", "player", "kind", "stats", "attacker", "target"),
    [
        (TRAINED, GUNSLINGER, "named", {"defence": 3, "parry": 1}, "me", FOE),
        (CLUMSY, {}, "mooks", {"rating": 1}, "me", FOE),
        (TRAINED, GUARDED, "named", {"attack": 7}, FOE, "me"),
        (TRAINED, SOAKING, "named", {"attack": 5, "damage": 4}, FOE, "me"),
        (OWNER | CLUMSY, {}, "capital", {"armour": 2}, "me", FOE),
        (OWNER, {}, "pilots", {"attack": 1, "manoeuvrability": 1}, FOE, "me/ship"),
    ],
)
def test_the_chance_to_hurt_is_exact(traits, player, kind, stats, attacker, target):
    table = Table(me=Player(traits, **player))
    table.add(kind, **stats)
    offer, chance = best_attack(bout_between(table.fight, attacker, target))
    fight = table.fight

    def play(dice):
        table.fight = replace(fight, encounter=deepcopy(fight.encounter))
        table.dice = dice
        table.attack(attacker, target, weapon=offer.key)
        return table.finish().hurt

    assert 0 < chance < 1
    assert chance == pytest.approx(every_fall(play)[True])


def test_counting_fives_and_low_dice_agrees_with_counting_successes_alone():
    turn = FaceTurn(source="Guard", face=1, to=4, count=1)
    throw = Throw(pool=4, hits_on=4, turns=(turn,), extra=2, reroll_source="Assault")
    summed = [0.0] * 7
    for fall, chance in falls(throw, lows=True).items():
        summed[fall.successes] += chance
    assert summed == pytest.approx(list(distribution(throw)))


def test_every_stock_adversary_has_figures_and_can_hurt_and_be_hurt():
    table = Table(me=Player(OWNER, weapon="light-blaster"))
    fight = table.fight
    fight.encounter.foes = list(RULESET.encounter.adversaries(fight.rules))
    assert len(fight.foes) >= 12
    for foe in fight.foes:
        assert len(fight.game.figures(fight, foe, foe.id)) == 3
        assert best_attack(bout_between(fight, "me", foe.id))[1] > 0
        assert best_attack(bout_between(fight, foe.id, "me"))[1] > 0


def test_a_stat_line_rolls_a_listed_skill():
    table = Table(me=Player())
    foe = table.add("named", **{"skill-0-name": "Stealth", "skill-0-pool": 3})
    table.move("skill", foe=foe, skill=0, real="6 5 1")
    assert table.fight.lines[-1].text.endswith("Stealth, 2 successes.")
