"""Blasts, Covering Fire and Bodyguard. The Swordsman has Heavy Weapons 4, Agility 4, Defence 2."""

from copy import deepcopy
from dataclasses import replace

import pytest

from rulesets.core.overruling import RuleRefusal
from rulesets.core.participants import best_attack, bout_between
from tests.rulesets.arena import every_fall
from tests.rulesets.ush.fights import KIND, NO_STAR_DICE, Table
from tests.rulesets.ush.scenes import Player

GUARD = {"weapon": "lightsabre", "active": "bodyguard orthodox-guard"}
GUNNER = {"weapon": "light-blaster", "active": "covering-fire"}


def bombing(weapon="energy-blast-weapon", **play):
    me = Player(weapon=weapon, options=NO_STAR_DICE, **play)
    table = Table(me=me, pal=Player())
    return table, table.add("named", defence=0, agility=1), table.add("named", agility=1)


@pytest.mark.parametrize(
    ("dice", "taken"),
    [
        ("5511 1 1", (4 + 2, 2 + 2)),
        ("5511 5 5", (2 + 2, 0)),
        ("5111 1", (2 + 1, 0)),
        ("5111 5", (0, 0)),
        ("1111", (0, 0)),
    ],
)
def test_a_blast_has_two_ratings_and_a_dodge_takes_one_step_off(dice, taken):
    table, target, near = bombing()
    table.falling(dice).attack("me", target, **{f"near-{near}": 1})
    assert (table.foe(target)["taken"], table.foe(near)["taken"]) == taken
    assert not table.dice.faces


def test_a_friend_in_the_blast_rolls_their_own_dodge_and_one_undo_heals_all():
    table, target, _ = bombing("explosive-blast-weapon")
    table.falling("5551 11").attack("me", target, **{"near-pal": 1})
    dodge = table.choices["dodge"]
    assert (table.question.who, dodge.pool.shown) == ("pal", 4 - 2)
    assert dodge.chance == pytest.approx(5 / 9)
    assert table.answer().verdict == "7 damage. Pal: 5 damage"
    table.undo()
    assert (table.foe(target)["taken"], table.state("pal").damage) == (0, 0)


def test_ka_boom_costs_dodgers_three_dice_and_tapped_afterwards_makes_them_need_sixes():
    table = Table(me=Player(weapon="energy-blast-weapon", active="ka-boom"))
    foe = table.add("named", defence=0, agility=4)
    assert table.falling("5511 5").attack("me", foe).verdict == "4 damage"
    assert table.amend("attack", "amend", how="tap:ka-boom").verdict == "6 damage"


@pytest.mark.parametrize(
    ("dice", "ours", "theirs"),
    [
        ("5551", "2 of 5 standing", "3 of 5 standing"),
        ("5111", "5 of 5 standing, 2 more for the next", "5 of 5 standing"),
    ],
)
def test_every_mook_in_a_blast_takes_its_successes(dice, ours, theirs):
    table, _, _ = bombing()
    first, second = table.add("mooks"), table.add("mooks")
    table.falling(dice).attack("me", first, **{f"near-{first}": 2, f"near-{second}": 2})
    assert (table.health(first), table.health(second)) == (ours, theirs)


def test_someone_who_leaves_while_a_blast_waits_is_passed_over():
    table, target, near = bombing()
    table.falling("5511 1 1 1111").attack("me", target, **{"near-pal": 1, f"near-{near}": 1})
    table.move("remove-foe", foe=near)
    assert table.answer().verdict == "6 damage. Pal: 4 damage"


def test_a_typed_blast_lets_the_sheet_dodge_as_its_target_or_near_it():
    table = Table(me=Player())
    rocket = {"successes": 2, "damage": 4, "weapon_kind": KIND["Rocket"]}
    table.hit("me", **rocket)
    assert table.answer(real="5 1").verdict == "4 damage"
    table.hit("me", nearby=1, **rocket)
    assert table.answer(real="5 1").verdict == "Dodged clear"


def test_a_blast_at_typed_numbers_says_what_a_dodge_would_leave():
    table, _, _ = bombing()
    assert table.falling("5511").attack("me", rating=0).verdict == "6 damage, unless it dodges"
    assert "If it dodges: 4 damage. Anyone near takes 4" in table.working


def test_the_chance_that_a_blast_hurts_allows_for_the_dodge():
    table = Table(me=Player(weapon="energy-blast-weapon"))
    foe = table.add("named", defence=2, agility=1)
    _, chance = best_attack(bout_between(table.fight, "me", foe))
    fight = table.fight

    def play(dice):
        table.fight = replace(fight, encounter=deepcopy(fight.encounter))
        table.dice = dice
        return table.attack("me", foe).hurt

    assert chance == pytest.approx(1 / 9 + 4 / 9 * 2 / 3) == every_fall(play)[True]


# Covering Fire


def test_covering_fire_costs_the_attack_and_shots_at_friends_need_sixes_for_the_turn():
    table = Table(me=Player(**GUNNER), pal=Player())
    foe = table.add("mooks", attack=4, damage=2)
    table.begin().attack("me", foe, weapon="cover")
    assert (table.in_effect("pal"), table.rules_against("me", foe)) == (
        ["Me’s Covering Fire"],
        ["In place of an attack"],
    )
    assert table.falling("55").attack(foe, "pal").verdict == "Miss"
    assert table.falling("55").attack(foe, "pal", melee=1).verdict == "4 damage"
    assert table.next_round().falling("55").attack(foe, "pal").verdict == "4 damage"


def test_tapped_covering_fire_covers_you_too_and_leaves_your_attack():
    table = Table(me=Player(tapped="covering-fire", **GUNNER), pal=Player())
    foe = table.add("named", attack=4)
    table.attack("me", foe, weapon="cover")
    assert table.falling("55").attack(foe, "me").verdict == "Miss"
    assert table.rules_against("me", foe) == []


def test_covering_fire_is_for_three_friends():
    table = Table(me=Player(**GUNNER), a=Player(), b=Player(), c=Player(), d=Player())
    with pytest.raises(RuleRefusal, match="3 friends at most"):
        table.attack("me", weapon="cover")
    table.attack("me", weapon="cover", **{"friend-a": 1, "friend-d": 1})
    assert [who for who in "abcd" if table.state(who).covered] == ["a", "d"]


def test_an_npc_covers_its_stat_lines():
    table = Table(me=Player(weapon="heavy-blaster"), npc=Player(**GUNNER))
    foe = table.add("named", defence=2)
    table.begin().attack("npc", "me", weapon="cover")
    assert table.health(foe) == "50 / 50, covered"
    assert table.offers("me", foe)["weapon"].chance == pytest.approx(1 - (5 / 6) ** 4)
    assert table.next_round().health(foe) == "50 / 50"


# Bodyguard


def guarded(**guard):
    table = Table(me=Player(**GUARD | guard), pal=Player(), kid=Player())
    return table, table.add("mooks", attack=6, damage=4)


def test_a_bodyguard_is_asked_once_and_lends_one_friend_their_defence_for_the_turn():
    table, foe = guarded()
    assert table.begin().falling("55").attack(foe, "pal").waits_for == "me"
    assert table.answer("protect").verdict == "6 damage"
    assert (table.pool(foe, "pal", "0"), table.in_effect("pal")) == (6 - 4, ["Guarded by Me"])
    assert not table.falling("1111").attack(foe, "kid").waiting
    assert table.next_round().pool(foe, "pal", "0") == 6 - 2


@pytest.mark.parametrize(
    ("guard", "damage"),
    [
        ({"tapped": "orthodox-guard"}, 4 + 3 - 2),
        ({"active": "bodyguard balanced-guard", "armour_rating": 5}, 4 + 3 - 2),
    ],
)
def test_a_bodyguard_lends_parry_and_schtick_armour_but_not_what_they_wear(guard, damage):
    table, _ = guarded(**guard)
    table.do("me", "protect", friend="pal")
    assert table.hit("pal", successes=3, damage=4).verdict == f"{damage} damage"


def test_a_tapped_bodyguard_guards_everyone():
    table, foe = guarded()
    table.do("me", "protect", friend="pal")
    with pytest.raises(RuleRefusal, match="Bodyguard"):
        table.do("me", "protect", friend="kid")
    table.do("me", "tap", schtick="bodyguard")
    table.do("me", "protect", friend="kid")
    assert [table.pool(foe, who, "0") for who in ("pal", "kid")] == [2, 2]


@pytest.mark.parametrize(
    ("who", "action", "fields"),
    [
        ("me", "damage", {"amount": 50}),
        ("me", "stow", {"schtick": "bodyguard"}),
        ("me", "end-effect", {"effect": "protects"}),
        ("pal", "end-effect", {"effect": "guard"}),
    ],
)
def test_the_guarding_stops_when_the_guard_does(who, action, fields):
    table, foe = guarded()
    table.do("me", "protect", friend="pal")
    table.do(who, action, **fields)
    assert table.pool(foe, "pal", "0") == 6 - 2


def test_an_npc_guards_a_stat_line():
    table = Table(me=Player(weapon="heavy-blaster"), npc=Player(**GUARD))
    foe = table.add("named", defence=1)
    assert table.falling("51").attack("me", foe).waits_for == "npc"
    assert table.answer("protect").verdict == "4 damage"
    assert "Bodyguard Npc’s Defence" in table.last.step("roll").roll.detail


def test_help_to_friends_is_not_logged_as_used_on_the_enemy():
    helper = Player(
        weapon="heavy-blaster", active="covering-fire", mastered="tranquillity", more_stuns=1
    )
    table = Table(me=helper)
    offers = table.offers("me", table.add("named"))
    unaimed = {key for key, offer in offers.items() if not offer.on_target}
    assert unaimed == {"cover", "dissipate:more_stuns:me"}
