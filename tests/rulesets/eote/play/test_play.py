import pytest

from rulesets.core import BadInput
from rulesets.eote.play.attacks import quality_modifiers
from rulesets.eote.rules.stats import CharacterStats
from tests.rulesets.eote.scenes import EOTE, Table, person, shown

BLASTER = {"kind": "weapon", "subject": "blaster-pistol"}
COOL = {"kind": "skill", "subject": "cool", "difficulty": 2}


def pair(traits=(), carrying=("weapon:blaster-pistol",)):
    return Table(me=person(traits, carrying), pal=person({"obligation:debt": 15}, name="Zev"))


def test_a_hit_is_soaked_and_passing_the_threshold_incapacitates():
    table = pair()
    table.do("me", "harm", track="wounds", way="hit", amount=14)
    assert EOTE.play.glance(table.builds["me"]).tone == "hurt"
    table.do("me", "harm", track="wounds", way="hit", amount=2, pierce=1)
    assert (table.play("me")["wounds"], EOTE.play.glance(table.builds["me"]).tone) == (13, "down")


def test_each_stimpack_heals_one_less_until_a_rest():
    table = pair(carrying=["equipment:stimpack"])
    table.do("me", "harm", track="wounds", way="set", amount=20)
    for action in ("stimpack", "stimpack", "rest", "stimpack"):
        table.do("me", action)
    assert (table.play("me")["wounds"], table.builds["me"].gear) == (20 - 5 - 4 - 1 - 5, ())


def test_a_critical_adds_ten_for_each_unhealed_one_and_each_vicious():
    table = pair()
    assert table.do("me", "critical-roll", real=40).roll.summary == "40: Stinger (Easy)"
    assert (
        table.do("me", "critical-roll", real=60, vicious=2).roll.summary
        == "90: Compromised (Average)"
    )
    assert table.pool("me", **COOL) == "ggpppp"
    table.do("me", "roll")
    assert table.pool("me", **COOL) == "ggppp"
    table.do("me", "end-encounter")
    assert table.pool("me", **COOL) == "ggpp"
    table.do("me", "critical-heal", injury="stinger")
    assert table.do("me", "critical-roll", real=91).roll.summary == "101: Maimed (Hard)"


def test_durable_cannot_take_a_critical_below_one():
    table = pair({"talent:durable": 2})
    assert table.do("me", "critical-roll", real=5).roll.summary == "1: Minor Nick (Easy)"


def test_a_second_maneuver_costs_two_strain_and_there_is_never_a_third():
    table = pair()
    table.do("me", "turn", step="maneuver")
    table.do("me", "turn", step="maneuver")
    assert table.play("me")["strain"] == 2
    with pytest.raises(BadInput, match="no maneuver left"):
        table.do("me", "turn", step="maneuver")


def test_the_action_can_pay_for_the_second_maneuver():
    table = pair()
    for step in ("maneuver", "trade", "maneuver"):
        table.do("me", "turn", step=step)
    assert table.play("me")["strain"] == 0
    with pytest.raises(BadInput, match="this turn's action"):
        table.do("me", "roll", **BLASTER)
    assert table.do("me", "roll", new_turn=1, **BLASTER).roll


@pytest.mark.parametrize(
    ("band", "dice"), [("short", 1), ("medium", 2), ("long", 3), ("extreme", 4)]
)
def test_range_sets_an_attacks_difficulty_and_defense_its_setbacks(band, dice):
    assert pair().pool("me", **BLASTER, range=band, defense=1) == "ggg" + "p" * dice + "k"


def test_a_cumbersome_weapon_on_auto_fire_is_harder_twice():
    table = pair(carrying=["weapon:heavy-blaster-rifle"])
    tray = {"kind": "weapon", "subject": "heavy-blaster-rifle", "use:auto-fire": 1}
    assert table.pool("me", **tray) == "gggppp"
    table.do("me", "roll", real="1s 4a")
    table.do("me", "spend", buy="quality:auto-fire")
    assert table.offers()["quality:auto-fire"] == (2, "advantage")


def test_a_hit_adds_successes_and_talents_to_the_damage():
    roll = pair({"talent:point-blank": 2}).do("me", "roll", **BLASTER, soak=3, real="3s 1f").roll
    assert roll.summary == "Hit for 10: 2 successes"
    assert roll.data["results"][1] == "7 wounds after soak 3."


@pytest.mark.parametrize(
    ("real", "soak", "price"),
    [
        ("1s 3a", 6, (3, "advantage")),
        ("1s 3a", 7, None),
        ("1s 2a", 0, None),
        ("3a", 0, None),
        ("1r", 0, (1, "triumph")),
    ],
)
def test_a_critical_needs_damage_past_soak_and_its_advantage_or_a_triumph(real, soak, price):
    table = pair()
    table.do("me", "roll", **BLASTER, upgrades=1, soak=soak, real=real)
    assert table.offers().get("critical") == price


def test_a_critical_dealt_counts_vicious_and_lethal_blows_and_each_further_trigger():
    table = pair({"talent:lethal-blows": 1}, ["weapon:vibro-ax"])
    table.do("me", "roll", kind="weapon", subject="vibro-ax", boosts=1, real="1s 4a")
    assert (
        "Critical 60 (d100 20 + 40): Agonizing"
        in table.do("me", "spend", buy="critical", real=20).note
    )
    assert "Critical 70" in table.do("me", "spend", buy="critical").note
    assert table.offers() == {}


def test_symbols_are_spent_only_once():
    table = pair()
    table.do("me", "roll", **COOL, real="1t")
    assert set(table.offers()) == {"strain", "slip"}
    table.do("me", "spend", buy="strain")
    with pytest.raises(BadInput, match="too few"):
        table.do("me", "spend", buy="slip")
    assert table.play("me")["strain"] == 1


def test_a_boost_won_by_advantage_waits_on_its_recipients_next_pool():
    table = pair()
    table.do("me", "roll", **COOL, real="3a")
    table.do("me", "spend", buy="boost", ally="pal")
    table.do("me", "spend", buy="boost-next")
    assert (table.pool("me", **COOL), table.pool("pal", **COOL)) == ("ggpp", "ggbbpp")
    table.do("pal", "roll")
    assert table.pool("pal", **COOL) == "ggpp"


def test_aiming_waits_for_an_attack():
    table = pair()
    table.do("me", "turn", step="aim")
    assert table.pool("me", **COOL) == "ggpp"
    table.do("me", "roll")
    assert table.pool("me", **BLASTER) == "gggbp"


def test_defense_bought_with_advantage_lasts_through_the_next_turn():
    table, seen = pair(), []
    table.do("me", "roll", **BLASTER, real="3a")
    table.do("me", "spend", buy="guard-ranged")
    for _ in range(2):
        table.do("me", "turn", step="new")
        seen.append(EOTE.play.explain(table.scene("me"), "derived:ranged-defense").shown)
    assert seen == [1, 0]


def test_a_talent_switched_on_is_paid_for_with_the_roll():
    table = pair({"talent:frenzied-attack": 3})
    assert (
        table.pool("me", kind="weapon", subject="unarmed", **{"use:talent:frenzied-attack": 2})
        == "yypp"
    )
    table.do("me", "roll")
    assert table.play("me")["strain"] == 2


def test_a_natural_rerolls_once_a_session():
    table, gunnery = pair({"talent:natural-pilot": 1}), {"kind": "skill", "subject": "gunnery"}
    table.do("me", "roll", **gunnery, real="1f")
    assert (
        table.do("me", "reroll", talent="natural-pilot", real="2s").roll.summary
        == "Success: 2 successes"
    )
    table.do("me", "end-encounter")
    with pytest.raises(BadInput):
        table.do("me", "reroll", talent="natural-pilot")
    table.do("me", "new-session")
    assert table.do("me", "reroll", talent="natural-pilot").amends


def test_recovery_heals_a_strain_for_each_success_and_rank_of_rapid_recovery():
    table = pair({"talent:rapid-recovery": 1})
    table.do("me", "harm", track="strain", way="set", amount=6)
    table.do("me", "roll", kind="recovery", subject="cool", real="2s")
    assert table.play("me")["strain"] == 3


def test_the_destiny_pool_is_rolled_by_everyone_and_flipped_for_an_upgrade():
    table = pair()
    table.do("me", "destiny-roll", real="1l")
    table.do("pal", "destiny-roll", real="2k")
    assert table.pool("pal", **COOL, **{"use:destiny": 1}) == "ygpp"
    table.do("pal", "roll")
    assert (table.shared["light"], table.shared["dark"]) == (0, 3)
    with pytest.raises(BadInput, match="no light"):
        table.do("me", "destiny-flip", side="light")


@pytest.mark.parametrize(
    ("real", "thresholds"), [(10, [10, 11]), (25, [11, 10]), (22, [10, 8]), (26, [12, 12])]
)
def test_triggered_obligation_lowers_strain_thresholds_twice_over_on_doubles(real, thresholds):
    table = pair()
    table.do("pal", "obligation-roll", real=real)
    found = [
        EOTE.play.explain(table.scene(who), "derived:strain-threshold") for who in ("me", "pal")
    ]
    assert [value.shown for value in found] == thresholds


def test_obligation_is_gained_and_paid_down_to_no_less_than_five():
    table = pair()
    table.do("me", "obligation", entry="obligation:bounty", way="gain", amount=5, note="A Hutt")
    table.do("me", "obligation", entry="obligation:debt", way="pay", amount=10)
    assert shown(table.builds["me"], "derived:obligation") == 5
    assert table.builds["me"].notes == {"obligation:bounty": "A Hutt"}
    with pytest.raises(BadInput, match="below 5"):
        table.do("me", "obligation", entry="obligation:bounty", way="pay", amount=1)


def test_a_tray_left_on_a_sold_weapon_does_not_break_the_sheet():
    table = Table(me=person(play={"tray": {"open": True, "kind": "weapon", "key": "bowcaster"}}))
    assert table.panel("me", "play")["tray"]["state"].kind == "free"


@pytest.mark.parametrize(
    ("traits", "skill", "pool"),
    [
        ({"talent:master-slicer": 1}, "computers", "ggp"),
        ({"talent:sniper-shot": 2}, "gunnery", "yggrp"),
        ({"talent:overwhelm-emotions": 1, "talent:force-rating": 2}, "charm", "ggppww"),
        (
            {"talent:stroke-of-genius": 1, "attribute:intellect": 4, "skill:cool": 3},
            "cool",
            "yyygpp",
        ),
    ],
)
def test_a_talents_switch_changes_the_pool_until_it_is_unticked(traits, skill, pool):
    table, talent = pair(traits), next(iter(traits))
    plain = table.pool("me", kind="skill", subject=skill)
    assert table.pool("me", **{f"use:{talent}": 1}) == pool
    assert table.pool("me", offered=talent) == plain != pool


def test_a_destiny_point_adds_a_characteristic_to_a_hit_once():
    table = pair({"talent:targeted-blow": 1})
    table.do("me", "destiny-set", light=2)
    table.do("me", "roll", **BLASTER, real="1s")
    assert table.do("me", "hit-harder", talent="targeted-blow").roll.summary.startswith(
        "Hit for 10"
    )
    with pytest.raises(BadInput):
        table.do("me", "hit-harder", talent="targeted-blow")
    assert table.shared["light"] == 1


def test_steely_nerves_ignores_an_injury_for_the_encounter():
    table = pair({"talent:steely-nerves": 1})
    table.do("me", "destiny-set", light=1)
    table.do("me", "critical-add", injury="compromised")
    table.do("me", "talent-use", talent="steely-nerves")
    assert (table.pool("me", **COOL), table.pool("me", **BLASTER)) == ("ggpp", "gggpp")


def test_a_rating_below_zero_does_not_make_every_weapon_cumbersome():
    build = person().with_ranks({"attribute:brawn": -1})
    pistol = build.content.find("weapon", "blaster-pistol")
    assert list(quality_modifiers(CharacterStats(build), pistol)) == []
