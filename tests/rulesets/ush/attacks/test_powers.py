"""Force powers in a fight. The Swordsman has Force Attack 4, Force Defence 1 and Willpower 3."""

import pytest

from rulesets.core import BadInput
from rulesets.core.overruling import RuleRefusal
from tests.rulesets.ush.fights import KIND, NO_STAR_DICE, Table
from tests.rulesets.ush.scenes import Player


def using(mastery, power, **player):
    table = Table(me=Player(mastered=power, options=NO_STAR_DICE, **player))
    table.do("me", "mastery", mastery=mastery)
    return table


@pytest.mark.parametrize(
    ("weapon", "active", "parry", "dice", "damage"),
    [
        ("axe-sword", "power-attack", 0, "5555", 3 * 4),
        ("lightsabre", "forward-guard", 2, "44444411", 6 * (4 - 2)),
        ("heavy-blaster", "both-guns-blazing", 0, "551", 5 * 2),
    ],
)
def test_a_flurry_is_the_weapons_base_damage_times_four_successes_at_most(
    weapon, active, parry, dice, damage
):
    table = using("flurry", "co-ordination", weapon=weapon, active=active)
    foe = table.add("named", defence=0, parry=parry)
    assert table.falling(dice).attack("me", foe).verdict == f"{damage} damage"


def test_a_flurry_is_at_one_opponent_even_with_cleave():
    table = using("flurry", "co-ordination", weapon="lightsabre", active="forward-guard cleave")
    mooks = table.add("mooks", count=3)
    table.move("edit-foe", foe=mooks, wounds=2)
    assert table.falling("4" * 8).attack("me", mooks).verdict == "Mook down"


def test_a_gripped_mook_dies_on_the_second_turn():
    table = Table(me=Player(mastered="lifting"))
    mooks = table.add("mooks", count=2)
    table.begin().falling("5551").attack("me", mooks, weapon="mastery:grip")
    assert (table.health(mooks), table.in_effect()) == ("2 of 2 standing", ["Grip on one of Mooks"])
    assert table.rules_against("me", mooks, "hold") == ["One attack a turn"]
    assert table.next_round().attack("me", mooks).verdict == "Mook down"
    assert (table.health(mooks), table.in_effect(), table.state().force_used) == (
        "1 of 2 standing",
        [],
        0,
    )


def test_a_grip_that_is_not_held_in_the_second_turn_is_lost():
    table = Table(me=Player(mastered="lifting"))
    mooks = table.add("mooks")
    table.begin().falling("5111").attack("me", mooks, weapon="mastery:grip")
    assert "hold" not in table.next_round().next_round().offers("me", mooks)


@pytest.mark.parametrize("target", ["1", "npc"])
def test_each_grip_gives_a_parry_against_the_next(target):
    table = Table(me=Player(mastered="lifting"), npc=Player(armour_rating=3))
    table.add("named", force_defence=1, rating=3)
    verdicts = []
    for dice in ("511", "511", "551", "551"):
        verdicts.append(table.falling(dice).attack("me", target, weapon="mastery:grip").verdict)
        table.do("me", "end-turn")
    assert verdicts == ["5 damage", "Miss", "5 damage", "Miss"]


def test_typed_parry_counts_against_a_grip():
    player = Player(mastered="lifting", target_parry=1)
    assert player.summary("mastery", "5111", mastery="grip") == "1 success: Miss"


def test_disruption_does_a_mook_no_harm():
    table = Table(me=Player(mastered="flow-of-the-force"))
    mooks = table.add("mooks", count=2)
    assert table.offers("me", mooks)["mastery:disruption"].chance == pytest.approx(1 - (2 / 3) ** 4)
    attack = table.falling("5555").attack("me", mooks, weapon="mastery:disruption")
    assert (attack.hit, attack.hurt, table.health(mooks)) == (True, False, "2 of 2 standing")
    assert attack.verdict == "No effect on a mook"


def test_a_flurry_is_offered_with_the_damage_that_it_does():
    table = using("flurry", "co-ordination", weapon="axe-sword", active="power-attack")
    hint = table.offers("me", table.add("named"))["weapon"].hint
    assert hint == "On 5+ · Flurry: damage 3* × up to 4 successes"


@pytest.mark.parametrize("order", [("strike", "sabre-throw"), ("sabre-throw", "strike")])
def test_strike_is_refused_with_a_thrown_sabre(order):
    table = using(order[0], "swiftness push-pull", weapon="lightsabre")
    with pytest.raises(RuleRefusal, match="Melee only"):
        table.do("me", "mastery", mastery=order[1])


def test_strike_is_not_offered_after_a_throw():
    player = Player(mastered="swiftness push-pull", weapon="lightsabre")
    player.do("mastery", mastery="sabre-throw")
    player.do("attack", "1" * 10)
    assert player.offers() == []


def test_twirl_with_a_rifle_is_refused_at_range_and_allowed_in_melee():
    table = Table(me=Player(mastered="balance", weapon="support-blaster", options=NO_STAR_DICE))
    mooks = table.add("mooks")
    with pytest.raises(RuleRefusal, match="Melee only"):
        table.do("me", "mastery", mastery="twirl")
    table.do("me", "mastery", mastery="twirl", melee=1)
    assert table.rules_against("me", mooks) == ["Melee only"]
    assert table.rules_against("me", table.add("named"), melee=1) == ["Mooks only"]
    assert table.falling("551").attack("me", mooks, melee=1).verdict == "2 mooks down"


def test_a_twirl_is_dealt_round_four_targets_at_most():
    table = using("twirl", "balance", weapon="lightsabre", active="forward-guard")
    mooks = table.add("mooks", count=9)
    droid = table.add("supermook", health=40)
    table.falling("44444441").attack("me", mooks, **{f"swept-{droid}": 1})
    assert (table.health(mooks), table.health(droid)) == ("6 of 9 standing", f"{40 - 4 * 7} / 40")


def test_a_rocket_meets_liftings_defence_and_the_parry_of_eye_of_the_storm():
    table = Table(me=Player(weapon="light-blaster", active="eye-of-the-storm", learned="lifting"))
    foe = table.add("named", attack=7, damage=4, weapon_kind=KIND["Rocket"])
    assert table.pool(foe, "me", "0") == 7 - 3
    table.falling("5551 11").attack(foe, "me")
    assert table.finish().verdict == f"{4 + 3 - 1} damage"


def test_leaping_doubles_agility_and_not_strength_and_halves_a_fall():
    def jump(attribute):
        player = Player(learned="leaping", attribute=attribute, skill="", purpose="jump")
        return player.plan("check").throw.pool

    assert (jump("agility"), jump("strength")) == (8, 3)
    assert Player(learned="leaping").do("damage", amount=12, fall=1).state.damage == 6


def test_harmony_waits_through_a_kinetic_roll():
    player = Player(learned="sense push-pull", mastered="awareness")
    player.do("mastery", mastery="harmony")
    player.do("force-roll", "1" * 5, power="push-pull")
    assert player.do("force-roll", "1" * 8, power="sense").state.invoked == {}


def test_wisdom_waits_for_a_roll_of_intelligence():
    player = Player(mastered="judgment")
    player.do("mastery", mastery="wisdom")
    player.do("check", "111", attribute="strength")
    assert player.do("check", "1111", attribute="intelligence").state.invoked == {}


@pytest.mark.parametrize(
    ("power", "mastery", "works", "fails"),
    [("co-ordination", "ward", "Gun", "Hand weapon"), ("balance", "evasion", "Hand weapon", "Gun")],
)
def test_ward_and_evasion_make_one_kind_of_attack_need_sixes_and_leave_yours(
    power, mastery, works, fails
):
    table = using(mastery, power)
    foes = [
        table.add("named", attack=4, damage=4, weapon_kind=KIND[kind]) for kind in (works, fails)
    ]
    assert [table.falling("55").attack(foe, "me").verdict for foe in foes] == ["Miss", "6 damage"]
    assert table.rules_against("me", foes[0]) == []


def test_one_attack_given_up_serves_for_co_ordination_and_balance():
    table = Table(me=Player(learned="co-ordination balance"))
    for reach, kind in (("ranged", "Gun"), ("melee", "Hand weapon")):
        table.do("me", "forgo", reach=reach)
        foe = table.add("named", attack=4, weapon_kind=KIND[kind])
        assert table.falling("55").attack(foe, "me").verdict == "Miss"
    assert table.rules_against("me", foe) == ["In place of an attack"]


@pytest.mark.parametrize(
    ("numbers", "works"),
    [
        ({"willpower": 2}, True),
        ({"willpower": 3}, False),
        ({"willpower": 2, "force_defence": 1}, False),
        ({"willpower": 0, "droid": 1}, False),
    ],
)
def test_stare_down_is_offered_against_a_living_attacker_of_weaker_will(numbers, works):
    table = Table(me=Player(mastered="leadership"))
    foe = table.add("named", attack=3, damage=4, **numbers)
    assert table.falling("5").attack(foe, "me").waiting is works
    if works:
        assert table.answer("mastery:stare-down").verdict == "Miss"
        assert (table.state().force_used, table.state().invoked) == (1, {})


def test_stare_down_is_a_gamble_against_secret_numbers():
    questions = []
    for willpower, verdict in ((2, "Miss"), (5, "5 damage")):
        table = Table(me=Player(mastered="leadership"))
        foe = table.add("named", attack=3, damage=4, willpower=willpower)
        table.as_player().falling("5").attack(foe, "me")
        questions.append(table.question)
        assert table.answer("mastery:stare-down").verdict == verdict
    assert questions[0] == questions[1]


def test_stare_down_works_on_a_typed_hit_whose_will_is_typed():
    table = Table(me=Player(mastered="leadership"))
    assert table.hit("me", successes=1, damage=4).verdict == "5 damage"
    table.hit("me", successes=1, damage=4, will=2)
    assert table.answer("mastery:stare-down").verdict == "Miss"


def test_a_typed_hits_successes_must_be_what_its_dice_make():
    table = Table(me=Player())
    with pytest.raises(BadInput, match="make 3 successes on 5\\+, not 1"):
        table.hit("me", successes=1, damage=2, faces="6 6 6")
    with pytest.raises(BadInput, match="make 3 successes"):
        table.do("me", "hit", successes=1, damage=2, faces="6 6 6")
    assert table.hit("me", successes=1, damage=2, faces="6 5 1").verdict == "3 damage"  # untrained


def test_typed_dice_are_counted_on_sixes_under_a_ward():
    assert using("ward", "co-ordination").hit("me", damage=2, faces="655").verdict == "3 damage"
