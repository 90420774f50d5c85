import pytest

from rulesets.core import BadInput
from rulesets.eote.play.attack_dice import quality_modifiers
from rulesets.eote.rules.stats import CharacterStats
from tests.rulesets.eote.scenes import EOTE, Party, person, shown

BLASTER = {"kind": "weapon", "subject": "blaster-pistol"}
COOL = {"kind": "skill", "subject": "cool", "difficulty": 2}


def pair(traits=(), carrying=("weapon:blaster-pistol",)):
    return Party(me=person(traits, carrying), pal=person({"obligation:debt": 15}, name="Zev"))


def test_a_hit_is_soaked_and_passing_the_threshold_incapacitates():
    party = pair()
    party.do("harm", track="wounds", way="hit", amount=14)
    assert EOTE.play.glance(party.builds["me"]).tone == "hurt"
    party.do("harm", track="wounds", way="hit", amount=2, pierce=1)
    assert (party.state_of("me")["wounds"], EOTE.play.glance(party.builds["me"]).tone) == (
        13,
        "down",
    )


def test_each_stimpack_heals_one_less_until_a_rest():
    party = pair(carrying=["equipment:stimpack"])
    party.do("harm", track="wounds", way="set", amount=20)
    for action in ("stimpack", "stimpack", "rest", "stimpack"):
        party.do(action)
    assert (party.state_of("me")["wounds"], party.builds["me"].gear) == (20 - 5 - 4 - 1 - 5, ())


def test_a_critical_adds_ten_for_each_unhealed_one_and_each_vicious():
    party = pair()
    assert party.do("critical-roll", real=40).roll.summary == "40: Stinger (Easy)"
    assert party.do("critical-roll", real=60, vicious=2).roll.summary == "90: Compromised (Average)"
    assert party.pool(**COOL) == "ggpppp"
    party.do("roll")
    assert party.pool(**COOL) == "ggppp"
    party.do("end-encounter")
    assert party.pool(**COOL) == "ggpp"
    party.do("critical-heal", injury="stinger")
    assert party.do("critical-roll", real=91).roll.summary == "101: Maimed (Hard)"


def test_durable_cannot_take_a_critical_below_one():
    party = pair({"talent:durable": 2})
    assert party.do("critical-roll", real=5).roll.summary == "1: Minor Nick (Easy)"


def test_a_second_maneuver_costs_two_strain_and_there_is_never_a_third():
    party = pair()
    party.do("turn", step="maneuver")
    party.do("turn", step="maneuver")
    assert party.state_of("me")["strain"] == 2
    with pytest.raises(BadInput, match="no maneuver left"):
        party.do("turn", step="maneuver")


def test_the_action_can_pay_for_the_second_maneuver():
    party = pair()
    for step in ("maneuver", "trade", "maneuver"):
        party.do("turn", step=step)
    assert party.state_of("me")["strain"] == 0
    with pytest.raises(BadInput, match="One action a turn"):
        party.do("roll", **BLASTER)
    assert party.do("roll", new_turn=1, **BLASTER).roll


@pytest.mark.parametrize(
    ("band", "dice"), [("short", 1), ("medium", 2), ("long", 3), ("extreme", 4)]
)
def test_range_sets_an_attacks_difficulty_and_defense_its_setbacks(band, dice):
    assert pair().pool(**BLASTER, range=band, defense=1) == "ggg" + "p" * dice + "k"


def test_a_cumbersome_weapon_on_auto_fire_is_harder_twice():
    party = pair(carrying=["weapon:heavy-blaster-rifle"])
    tray = {"kind": "weapon", "subject": "heavy-blaster-rifle", "use:auto-fire": 1}
    assert party.pool(**tray) == "gggppp"
    party.do("roll", real="1s 4a")
    party.do("spend", buy="quality:auto-fire")
    assert party.offers()["quality:auto-fire"] == (2, "advantage")


def test_a_hit_adds_successes_and_talents_to_the_damage():
    roll = pair({"talent:point-blank": 2}).do("roll", **BLASTER, soak=3, real="3s 1f").roll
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
    party = pair()
    party.do("roll", **BLASTER, upgrades=1, soak=soak, real=real)
    assert party.offers().get("critical") == price


def test_a_critical_dealt_counts_vicious_and_lethal_blows_and_each_further_trigger():
    party = pair({"talent:lethal-blows": 1}, ["weapon:vibro-ax"])
    party.do("roll", kind="weapon", subject="vibro-ax", boosts=1, real="1s 4a")
    assert (
        "Critical 60 (d100 20 + 40): Agonizing" in party.do("spend", buy="critical", real=20).note
    )
    assert "Critical 70" in party.do("spend", buy="critical").note
    assert party.offers() == {}


def test_symbols_are_spent_only_once():
    party = pair()
    party.do("roll", **COOL, real="1t")
    assert set(party.offers()) == {"strain", "slip"}
    party.do("spend", buy="strain")
    with pytest.raises(BadInput, match="too few"):
        party.do("spend", buy="slip")
    assert party.state_of("me")["strain"] == 1


def test_a_boost_won_by_advantage_waits_on_its_recipients_next_pool():
    party = pair()
    party.as_("me").do("roll", **COOL, real="3a")
    party.as_("me").do("spend", buy="boost", ally="pal")
    party.as_("me").do("spend", buy="boost-next")
    assert (party.as_("me").pool(**COOL), party.as_("pal").pool(**COOL)) == ("ggpp", "ggbbpp")
    party.as_("pal").do("roll")
    assert party.as_("pal").pool(**COOL) == "ggpp"


def test_aiming_waits_for_an_attack():
    party = pair()
    party.do("turn", step="aim")
    assert party.pool(**COOL) == "ggpp"
    party.do("roll")
    assert party.pool(**BLASTER) == "gggbp"


def test_defense_bought_with_advantage_lasts_through_the_next_turn():
    party = pair()
    seen = []
    party.do("roll", **BLASTER, real="3a")
    party.do("spend", buy="guard-ranged")
    for _ in range(2):
        party.do("turn", step="new")
        seen.append(EOTE.play.explain(party.as_("me").scene, "derived:ranged-defense").shown)
    assert seen == [1, 0]


def test_a_talent_switched_on_is_paid_for_with_the_roll():
    party = pair({"talent:frenzied-attack": 3})
    assert (
        party.pool(kind="weapon", subject="unarmed", **{"use:talent:frenzied-attack": 2}) == "yypp"
    )
    party.do("roll")
    assert party.state_of("me")["strain"] == 2


def test_a_natural_rerolls_once_a_session():
    party = pair({"talent:natural-pilot": 1})
    gunnery = {"kind": "skill", "subject": "gunnery"}
    party.do("roll", **gunnery, real="1f")
    assert (
        party.do("reroll", talent="natural-pilot", real="2s").roll.summary == "Success: 2 successes"
    )
    party.do("end-encounter")
    with pytest.raises(BadInput):
        party.do("reroll", talent="natural-pilot")
    party.do("new-session")
    assert party.do("reroll", talent="natural-pilot").amends


def test_recovery_heals_a_strain_for_each_success_and_rank_of_rapid_recovery():
    party = pair({"talent:rapid-recovery": 1})
    party.do("harm", track="strain", way="set", amount=6)
    party.do("roll", kind="recovery", subject="cool", real="2s")
    assert party.state_of("me")["strain"] == 3


def test_the_destiny_pool_is_rolled_by_everyone_and_flipped_for_an_upgrade():
    party = pair()
    party.as_("me").do("destiny-roll", real="1l")
    party.as_("pal").do("destiny-roll", real="2k")
    assert party.as_("pal").pool(**COOL, **{"use:destiny": 1}) == "ygpp"
    party.as_("pal").do("roll")
    assert (party.shared["light"], party.shared["dark"]) == (0, 3)
    with pytest.raises(BadInput, match="no light"):
        party.as_("me").do("destiny-flip", side="light")


@pytest.mark.parametrize(
    ("real", "thresholds"), [(10, [10, 11]), (25, [11, 10]), (22, [10, 8]), (26, [12, 12])]
)
def test_triggered_obligation_lowers_strain_thresholds_twice_over_on_doubles(real, thresholds):
    party = pair()
    party.as_("pal").do("obligation-roll", real=real)
    found = [
        EOTE.play.explain(party.as_(who).scene, "derived:strain-threshold") for who in ("me", "pal")
    ]
    assert [value.shown for value in found] == thresholds


def test_obligation_is_gained_and_paid_down_to_no_less_than_five():
    party = pair()
    party.do("obligation", entry="obligation:bounty", way="gain", amount=5, note="A Hutt")
    party.do("obligation", entry="obligation:debt", way="pay", amount=10)
    assert shown(party.builds["me"], "derived:obligation") == 5
    assert party.builds["me"].notes == {"obligation:bounty": "A Hutt"}
    with pytest.raises(BadInput, match="below 5"):
        party.do("obligation", entry="obligation:bounty", way="pay", amount=1)


def test_a_tray_left_on_a_sold_weapon_does_not_break_the_sheet():
    party = Party(me=person(play={"tray": {"open": True, "kind": "weapon", "key": "bowcaster"}}))
    assert party.panel("play").tray.state.kind == "free"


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
    party = pair(traits)
    talent = next(iter(traits))
    plain = party.pool(kind="skill", subject=skill)
    assert party.pool(**{f"use:{talent}": 1}) == pool
    assert party.pool(offered=talent) == plain != pool


def test_a_destiny_point_adds_a_characteristic_to_a_hit_once():
    party = pair({"talent:targeted-blow": 1})
    party.do("destiny-set", light=2)
    party.do("roll", **BLASTER, real="1s")
    assert party.do("hit-harder", talent="targeted-blow").roll.summary.startswith("Hit for 10")
    with pytest.raises(BadInput):
        party.do("hit-harder", talent="targeted-blow")
    assert party.shared["light"] == 1


def test_steely_nerves_ignores_an_injury_for_the_encounter():
    party = pair({"talent:steely-nerves": 1})
    party.do("destiny-set", light=1)
    party.do("critical-add", injury="compromised")
    party.do("talent-use", talent="steely-nerves")
    assert (party.pool(**COOL), party.pool(**BLASTER)) == ("ggpp", "gggpp")


def test_a_rating_below_zero_does_not_make_every_weapon_cumbersome():
    build = person().with_ranks({"attribute:brawn": -1})
    pistol = build.content.find("weapon", "blaster-pistol")
    assert list(quality_modifiers(CharacterStats(build), pistol)) == []
