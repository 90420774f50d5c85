"""Turning attacks away, spreading them, and going first. The Swordsman has 4 Force points."""

import pytest

from rulesets.core.overruling import RuleRefusal
from tests.rulesets.ush.fights import KIND, NO_STAR_DICE, Table
from tests.rulesets.ush.scenes import Player

FLING = {"attack": 5, "damage": 6, "weapon_kind": KIND["The Force, with Knockback"]}


@pytest.mark.parametrize(("choice", "damage", "spent"), [("top-up", 0, 1 + 2), ("stand", 6 + 3, 1)])
def test_channel_must_match_the_attack_and_buys_successes_after_its_roll(choice, damage, spent):
    table = Table(me=Player(mastered="tranquillity"))
    foe = table.add("named", **FLING)
    table.falling("555 51").attack(foe, "me")
    table.answer("stand")  # no Dissipate
    table.answer("channel")
    table.answer(choice)
    state = table.state()
    assert (state.damage, state.knocked, state.force_used) == (damage, bool(damage), spent)


def test_channel_turns_a_typed_force_attack_and_is_not_offered_against_a_gun():
    table = Table(me=Player(mastered="tranquillity"))
    assert not table.hit("me", successes=1, damage=2).waiting
    table.hit("me", successes=2, damage=5, weapon_kind=KIND["Bombard"])
    assert table.choices["channel"].chance == pytest.approx(1 / 9)
    assert table.answer("channel", real="6 5").verdict == "Turned away"


def test_absorption_earns_one_force_attack_that_is_cheaper_by_what_theirs_cost():
    table = Table(me=Player(mastered="flow-of-the-force precision"))
    foe = table.add("named", **FLING)
    table.begin("foes").falling("511 51").attack(foe, "me")
    assert table.answer("absorption").verdict == "Turned away, and absorbed"
    table.falling("5111111").attack("me", foe, weapon=f"bonus:absorb:{foe}:fling")
    assert (table.foe(foe)["taken"], table.state().force_used) == (6 + 1, 1)
    assert (table.bonus_attacks("me", foe), table.rules_against("me", foe)) == ([], [])


def test_lifting_gives_up_the_action_to_cancel_a_missiles_successes_all_turn():
    table = Table(me=Player(learned="lifting"))
    foe = table.add("named", attack=6, damage=4, weapon_kind=KIND["Slow missile"])
    table.falling("555 5511 551 5511").attack(foe, "me")
    assert table.answer("lifting").verdict == f"{4 + 3 - 2} damage"
    assert table.rules_against("me", foe) == ["In place of an attack"]
    table.attack(foe, "me")
    assert table.finish().verdict == "Miss"


def test_lifting_cannot_deflect_once_the_action_is_taken():
    table = Table(me=Player(learned="lifting", acted=True))
    assert not table.hit("me", successes=1, damage=1, weapon_kind=KIND["Slow missile"]).waiting


def test_a_spread_bombard_has_half_the_pool_and_deals_its_successes_round():
    table = Table(me=Player(mastered="lifting", learned="precision", options=NO_STAR_DICE))
    mooks = table.add("mooks", count=5, rating=1)
    droid = table.add("supermook", health=20, armour=3)
    options = {"weapon": "mastery:bombard", "spread": 1, f"swept-{droid}": 1}
    assert table.rules_against("me", table.add("named"), "mastery:bombard", spread=1) == [
        "Mooks only"
    ]
    table.falling("5551").attack("me", mooks, **options)
    assert (table.health(mooks), table.health(droid)) == ("3 of 5 standing", f"{20 - 6} / 20")


@pytest.mark.parametrize(("mastered", "pool"), [("push-pull", 4), ("push-pull balance", 2)])
def test_combat_push_is_spread_only_with_twirl(mastered, pool):
    table = Table(me=Player(mastered=mastered))
    assert table.pool("me", table.add("mooks"), "mastery:combat-push", spread=1) == pool


def test_a_stat_lines_combat_push_earns_a_bonus_attack_with_a_die_a_success():
    table = Table(me=Player(), friend=Player())
    arms = {
        "weapon-0-name": "Push",
        "weapon-0-attack": 4,
        "weapon-0-weapon_kind": KIND["Combat Push"],
        "weapon-1-name": "Gun",
        "weapon-1-attack": 5,
    }
    foe = table.add("named", **arms)
    table.begin().falling("551").attack(foe, "me")
    assert (table.state().damage, table.bonus_attacks(foe, "me")) == (0, [5 + 2 - 2])
    assert table.bonus_attacks(foe, "friend") == []
    table.falling("11111").attack(foe, "me")
    assert table.bonus_attacks(foe, "me") == []


def test_quickness_acts_before_the_side_with_the_initiative():
    table = Table(me=Player(mastered="alacrity", weapon="lightsabre"))
    foe = table.add("supermook", health=5, defence=0)
    table.begin("foes").attack(foe, "me")
    waiting = table.answer("mastery:quickness")
    table.falling("4" * 10).attack("me", foe)
    table.last = waiting
    assert table.answer().verdict == "Struck down before the blow could fall"


@pytest.mark.parametrize(("first", "offered"), [("party", True), ("foes", False)])
def test_against_quickness_only_the_side_with_the_initiative_gains_by_it(first, offered):
    table = Table(me=Player(mastered="alacrity"), npc=Player(mastered="alacrity")).begin(first)
    table.do("npc", "mastery", mastery="quickness")
    assert table.falling("1111").attack("npc", "me").waiting is offered


def test_a_premonition_must_be_the_storys_first_action():
    player = Player(mastered="intuition")
    player.do("check", "111", attribute="strength")
    with pytest.raises(RuleRefusal, match="A Premonition comes first"):
        player.do("mastery", mastery="dreams")
    player.do("new-story")
    assert player.summary("mastery", "5", mastery="dreams") == "A vision comes"


def test_a_refresh_in_an_encounter_waits_for_the_ace():
    table = Table(me=Player(spent="block cleave charge")).begin()
    with pytest.raises(RuleRefusal, match="needs the Ace"):
        table.do("me", "refresh")
    table.falling("611").move("next-round")
    table.do("me", "refresh")
    table.next_round()
    with table.overruling("A Refresh needs the Ace"):
        table.do("me", "refresh")
    assert table.state().spent == ()
    table.move("group", name="end-fight")
    assert table.fight.shared == {"refresh_turn": 0}
