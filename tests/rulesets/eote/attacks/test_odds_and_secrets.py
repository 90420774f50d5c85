import pytest

from rulesets.core.participants import bout_between
from rulesets.core.play import Params
from rulesets.core.referee import Referee
from tests.rulesets.arena import Arena, every_fall
from tests.rulesets.eote.scenes import EOTE, person, ship, skirmish

WEAK = {"attribute:agility": 1}


def small_arena():
    me = person({"talent:dodge": 1, "talent:resolve": 1}, ["weapon:holdout-blaster"])
    arena = Arena(me=me.with_ranks(WEAK), ship=ship("tie-ln-starfighter"))
    arena.add("rival", soak=6, rating=1, skill=0, damage=1, critical=1)
    arena.add("ship", silhouette=1, rating=1, skill=1, damage=1)
    return arena


@pytest.mark.parametrize(("attacker", "target"), [("me", "1"), ("1", "me"), ("2", "ship")])
def test_the_chance_to_hurt_is_that_of_every_fall_of_the_dice(attacker, target):
    arena = small_arena()
    builds = arena.builds
    encounter = arena.fight.encounter
    bout = bout_between(arena.fight, attacker, target)
    exact = EOTE.attacks.chance_to_hurt(bout, EOTE.attacks.offers(bout, Params())[0])

    def play(dice):
        arena.fight.builds = builds
        arena.fight.encounter = encounter.model_copy(deep=True)
        referee = Referee(arena.fight, dice)
        attack = referee.declare(attacker, Params({"target": target}))
        while attack.stage == "answer":
            d100 = "50" if attack.waits_for == attacker else ""  # it cannot change the answer
            attack = referee.answer(attack, Params({"real": d100}))
        return attack.hurt

    assert 0 < exact == pytest.approx(every_fall(play)[True])


def seen_by_a_player(attack, enemy):
    rows = [row.label if row.tells == enemy else row for row in attack.rows]
    return attack.verdict, rows, [step.roll for step in attack.steps if step.who != enemy]


def hidden_rival(**stats):
    arena = skirmish({"talent:dodge": 1})
    arena.move("set-up", numbers_shown=0)
    arena.add("rival", **stats)
    arena.fight.as_gm = False
    return arena


def test_a_player_cannot_tell_two_hidden_soaks_or_thresholds_apart():
    seen = []
    for stats in ({"soak": 1, "threshold": 20}, {"soak": 5, "threshold": 9}):
        arena = hidden_rival(**stats)
        offers = arena.offers("me", "1")
        hit = seen_by_a_player(arena.attack("me", "1", real="2s 3a"), "1")
        critical = seen_by_a_player(arena.amend("attack", "spend", buy="critical", real=3), "1")
        seen.append((offers, hit, critical))
    assert seen[0] == seen[1]
    assert (hit[0], critical[0]) == ("Hurt", "Minor Nick (Easy)")


def test_a_player_cannot_tell_two_hidden_attackers_apart():
    seen = []
    for stats, real in (({"rating": 2, "damage": 7}, "1s"), ({"rating": 5, "damage": 5}, "3s")):
        arena = hidden_rival(**stats)
        arena.attack("1", "me", real=real)
        seen.append((arena.question, seen_by_a_player(arena.answer("stand"), "1")))
    assert seen[0] == seen[1]


def test_every_stock_adversary_can_attack_and_roll_its_skills():
    stock = EOTE.encounter.adversaries(EOTE.rules())
    assert len(stock) == 12
    for model in stock:
        arena = Arena(me=person(), ship=ship())
        arena.fight.encounter.foes = [model]
        target = "ship" if model.kind == "ship" else "me"
        for weapon in map(str, range(len(model.weapons))):
            assert arena.attack(model.id, target, weapon=weapon, real="1s").hurt
        for skill in model.skills:
            arena.move("skill", foe=model.id, listed=skill.name, real="1s")
            assert arena.fight.lines[-1].text == f"{model.name}: {skill.name}. Success: 1 success."
