"""Fitting attachments and taking them off, and the numbers that follow."""

import pytest

from rulesets.core import BadInput, Item
from rulesets.core.overruling import RuleRefusal
from rulesets.core.printing import sheet_parts
from tests.rulesets.arena import Arena
from tests.rulesets.eote.gear.kit import (
    BARREL,
    ILUM,
    brewed,
    entry_of,
    figures,
    fitting,
    item,
    owner,
    spent,
    warnings,
    working,
    workshop,
)
from tests.rulesets.eote.scenes import EOTE, pool_of, shown

RIFLE = "weapon:blaster-rifle"
MARKSMAN = "attachment:marksman-barrel"
SIGHT = "attachment:telescopic-optical-sight"
SUPERIOR = "attachment:superior-weapon-customization"


def test_two_rifles_with_different_numbers_are_two_weapons_everywhere():
    tuned = item(RIFLE, BARREL, name="Old Faithful", own={"damage": 11})
    build = owner(item(RIFLE), tuned)
    assert EOTE.gear.damage(build) == {"Blaster Rifle": 9, "Old Faithful": 12}
    assert working(figures(build, "Old Faithful")["Damage"].terms) == [
        ("Old Faithful", 11),
        ("Augmented Spin Barrel", 1),
    ]
    assert [row["damage"] for row in sheet_parts(build)["weapons"]][:2] == [9, 12]
    arena = Arena(me=build)
    arena.add("rival", soak=4, threshold=30)
    arena.attack("me", "1", weapon="blaster-rifle~2", real="1s")
    assert arena.foe("1")["wounds"] == 12 + 1 - 4


def test_fitting_to_one_of_a_stack_splits_it_and_taking_it_off_joins_it_again():
    party = workshop(item(RIFLE, quantity=2), item(BARREL))
    party.do("attachment-fit", item="Blaster Rifle", attachment="Augmented Spin Barrel")
    assert EOTE.gear.damage(party.build) == {"Blaster Rifle": 10, "Blaster Rifle #2": 9}
    assert spent(party) == 0
    party.do("attachment-remove", item="Blaster Rifle", attachment=BARREL)
    assert party.build.gear == (item(RIFLE, quantity=2), item(BARREL))


def test_the_second_of_two_rifles_that_a_file_left_untagged_can_be_worked_on():
    party = workshop(item(RIFLE), item(RIFLE, name="Spare"))
    party.do("attachment-fit", item="Spare", ware=BARREL)
    assert EOTE.gear.damage(party.build) == {"Blaster Rifle": 9, "Spare": 10}


def test_of_two_suits_the_one_that_is_worked_on_is_the_one_worn():
    party = workshop(item("armor:laminate", quantity=2, equipped=True))
    party.do("attachment-fit", item="Laminate", ware="attachment:superior-armor-customization")
    assert [one.equipped for one in party.build.gear] == [True, False]
    assert shown(party.build, "derived:soak") == 2 + 2 + 1
    assert shown(party.build, "derived:encumbrance") == 4 + (4 - 1 - 3)


def test_mods_stay_with_an_attachment_that_is_moved_to_another_weapon():
    heavy = item("weapon:heavy-blaster-rifle")
    party = workshop(item(RIFLE, fitting(BARREL, "damage", "quality:pierce")), heavy)
    party.do("attachment-remove", item="Blaster Rifle", attachment=BARREL)
    party.do("attachment-fit", item=heavy.name, attachment="Augmented Spin Barrel")
    assert EOTE.gear.damage(party.build) == {"Blaster Rifle": 9, heavy.name: 12}
    assert entry_of(party.build, heavy.name).qualities["pierce"] == 1


@pytest.mark.parametrize(
    ("host", "ware", "rule", "code"),
    [
        (item(RIFLE, BARREL, MARKSMAN), SIGHT, "Hard points", "out-of-range"),
        (item("weapon:blaster-carbine"), BARREL, "What it fits", "prerequisite"),
        (item("weapon:vibro-ax"), SIGHT, "What it fits", "prerequisite"),
        (item("weapon:basic-lightsaber"), "attachment:dragite-gem", "One crystal", "conflict"),
    ],
)
def test_the_gm_can_overrule_a_rule_of_fitting_which_then_shows_as_a_warning(
    host, ware, rule, code
):
    party = workshop(host)
    with pytest.raises(RuleRefusal, match=rule):
        party.do("attachment-fit", item=host.name, ware=ware)
    with party.overruling(rule):
        party.do("attachment-fit", item=host.name, ware=ware)
    assert warnings(party.build) == [(code, f"gear::{host.name}")]


@pytest.mark.parametrize("ware", [BARREL, "attachment:vacuum-sealed", "equipment:comlink"])
def test_what_could_do_nothing_there_is_refused_outright(ware):
    with pytest.raises(BadInput) as refusal:
        workshop(item(RIFLE, BARREL)).do("attachment-fit", item="Blaster Rifle", ware=ware)
    assert not isinstance(refusal.value, RuleRefusal)


def test_a_marksman_barrel_reaches_further_and_a_sling_eases_its_weight():
    build = owner(item(RIFLE, "attachment:weapon-sling", MARKSMAN))
    rifle = entry_of(build, "Blaster Rifle")
    assert (rifle.range, rifle.qualities["cumbersome"]) == ("extreme", 2 - 1)


def test_a_weapons_dice_and_talents_count_only_for_its_own_attacks():
    lent = [{"change": "setback"}, {"change": "talent", "talent": "point-blank", "amount": 2}]
    pistol = item("weapon:blaster-pistol", "attachment:hb-grip")
    arena = Arena(me=owner(pistol, item(RIFLE), homebrew=[brewed("Grip", base_mods=lent)]))
    offers = arena.offers("me")
    assert [str(offers[key].pool.shown) for key in ("blaster-pistol", "blaster-rifle")] == [
        "gggpk",
        "gggp",
    ]
    assert offers["blaster-pistol"].hint.startswith("Damage 8")
    assert offers["blaster-rifle"].hint.startswith("Damage 9")


def test_dice_with_a_condition_are_a_switch():
    arena = Arena(me=owner(item(RIFLE, SIGHT)))
    assert pool_of(arena, "me", range=3) == "gggppp"
    assert pool_of(arena, "me", range=3, **{"use-gear-telescopic-optical-sight-0": 1}) == "gggpp"


def test_armour_gives_its_benefits_only_while_it_is_worn():
    camouflage = fitting("attachment:optical-camouflage-system", "skill:stealth")
    assert shown(owner(item("armor:laminate", camouflage)), "pool:stealth") == "ggg"
    worn = owner(item("armor:laminate", camouflage, equipped=True))
    assert (shown(worn, "skill:stealth"), shown(worn, "pool:stealth")) == (1, "yyy")


@pytest.mark.parametrize(
    ("rifle", "damage", "symbol", "chance"),
    [
        (item(RIFLE, SUPERIOR), 10, "advantage", "threat"),
        (item(RIFLE, own={"qualities": {"inferior": 1}}), 8, "threat", "advantage"),
    ],
)
def test_superior_and_inferior_change_damage_the_roll_and_its_odds(rifle, damage, symbol, chance):
    party = workshop(rifle)
    assert EOTE.gear.damage(party.build) == {"Blaster Rifle": damage}
    party.do("roll", kind="weapon", subject="blaster-rifle", real="1s")
    assert party.roll.summary == f"Hit for {damage + 1}: 1 success, 1 {symbol}"
    plain = workshop(item(RIFLE))
    plain.do("roll", kind="weapon", subject="blaster-rifle", real="1s")
    theirs, usual = party.shown.odds, plain.shown.odds
    assert theirs.success == pytest.approx(usual.success)
    # One more symbol makes an even result into one that shows it.
    assert dict(theirs.others)[symbol] == pytest.approx(1 - dict(usual.others)[chance])


def test_the_automatic_advantage_outlasts_a_dodge_and_counts_once_in_a_reroll():
    traits = {"talent:natural-marksman": 1}
    arena = Arena(
        me=owner(item(RIFLE, SUPERIOR), traits=traits), pal=owner(traits={"talent:dodge": 1})
    )
    arena.attack("me", "pal", own_dice=1)
    arena.answer("dodge:1")
    assert arena.answer(real="1f").step("roll").roll.data["symbols"] == "FA"
    again = arena.amend("roll", "reroll", talent="natural-marksman", real="1s")
    assert again.step("roll").roll.data["symbols"] == "SA"


@pytest.mark.parametrize(
    ("key", "quality", "numbers"),
    [
        ("armor:laminate", "superior", (3, 0, 3)),
        ("armor:heavy-battle-armor", "inferior", (2, 0, 7)),
        ("armor:laminate", "inferior", (1, 0, 5)),
    ],
)
def test_superior_and_inferior_armour(key, quality, numbers):
    suit = item(key, own={"qualities": {quality: 1}})
    entry = entry_of(owner(suit), suit.name)
    assert (entry.soak, entry.defense, entry.encumbrance) == numbers


def test_a_hilt_is_no_weapon_until_its_crystal_sets_its_numbers():
    party = workshop(item("weapon:basic-lightsaber-hilt"))
    name = "Basic Lightsaber Hilt"
    assert list(Arena(me=party.build).offers("me")) == ["unarmed"]
    party.do("attachment-fit", item=name, ware="attachment:mephite-crystal")
    saber = entry_of(party.build, name)
    assert (saber.damage, saber.critical, saber.qualities) == (8, 2, {"breach": 1, "sunder": 1})


def test_a_complete_lightsaber_spends_two_hard_points_on_a_crystal_that_comes_out_once():
    party = workshop(item("weapon:basic-lightsaber"))
    assert figures(party.build, "Basic Lightsaber")["Hard points free"].shown == 3
    party.do(
        "mod-record", item="Basic Lightsaber", attachment=ILUM, option="damage", way="installed"
    )
    assert EOTE.gear.damage(party.build) == {"Basic Lightsaber": 7}
    party.do("attachment-remove", item="Basic Lightsaber", attachment=ILUM)
    assert [one.name for one in party.build.gear] == ["Basic Lightsaber Hilt", "Ilum Crystal"]
    with pytest.raises(BadInput):
        party.do("attachment-remove", item="Basic Lightsaber Hilt", attachment=ILUM)
    party.do("attachment-fit", item="Basic Lightsaber Hilt", attachment="Ilum Crystal")
    assert EOTE.gear.damage(party.build) == {"Basic Lightsaber Hilt": 7}


def test_a_homebrew_lightsaber_that_names_no_crystal_keeps_its_numbers():
    saber = brewed("Saber", "weapon", skill="lightsaber", damage=10, critical=1)
    build = owner(Item(key="weapon:hb-saber", name="Saber"), homebrew=[saber])
    assert EOTE.gear.damage(build) == {"Saber": 10}


def test_jury_rigged_improves_one_item_a_rank():
    party = workshop(
        item(RIFLE), item("armor:laminate", equipped=True), traits={"talent:jury-rigged": 1}
    )
    party.do("item-rig", item="Blaster Rifle", choice="jury-rigged:damage")
    assert EOTE.gear.damage(party.build) == {"Blaster Rifle": 10}
    with pytest.raises(RuleRefusal):
        party.do("item-rig", item="Laminate", choice="jury-rigged:melee-defense")
    party.do("item-rig", item="Blaster Rifle", choice="")
    party.do("item-rig", item="Laminate", choice="jury-rigged:melee-defense")
    assert [shown(party.build, f"derived:{way}-defense") for way in ("melee", "ranged")] == [1, 0]


def test_jury_rigged_cheapens_a_quality_and_lightens_only_one_of_a_stack():
    heavy = item("weapon:heavy-blaster-rifle", quantity=2)
    party = workshop(heavy, traits={"talent:jury-rigged": 1})
    party.do("item-rig", item=heavy.name, choice="jury-rigged:encumbrance")
    assert shown(party.build, "derived:encumbrance") == 4 + 6
    party.do("item-rig", item=heavy.name, choice="jury-rigged:quality:auto-fire")
    party.do(
        "roll", kind="weapon", subject="heavy-blaster-rifle", real="1s 1a", **{"use:auto-fire": 1}
    )
    assert party.offers()["quality:auto-fire"] == (1, "advantage")


def test_tinkerer_adds_a_hard_point_that_cannot_go_while_it_is_taken():
    party = workshop(item("weapon:combat-knife"), item(RIFLE), traits={"talent:tinkerer": 1})
    party.do("item-tinker", item="Combat Knife", talent="tinkerer")
    party.do("attachment-fit", item="Combat Knife", ware="attachment:serrated-edge")
    assert warnings(party.build) == []
    with pytest.raises(RuleRefusal, match="One item"):
        party.do("item-tinker", item="Blaster Rifle", talent="tinkerer")
    with pytest.raises(RuleRefusal, match="Hard points"):
        party.do("item-tinker", item="Combat Knife", talent="tinkerer", off=1)


def test_an_attachment_that_the_rules_lack_does_nothing_is_reported_and_comes_off():
    party = workshop(item(RIFLE, "attachment:lost"))
    assert EOTE.gear.damage(party.build) == {"Blaster Rifle": 9}
    assert warnings(party.build) == [("not-allowed", "gear::Blaster Rifle")]
    party.do("attachment-remove", item="Blaster Rifle", attachment="attachment:lost")
    assert [one.name for one in party.build.gear] == ["Blaster Rifle", "lost"]
