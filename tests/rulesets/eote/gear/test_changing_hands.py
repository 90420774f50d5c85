"""What is used up, what goes with a weapon, and what is found on the fallen or in a name."""

import pytest

from rulesets.core import BadInput, Item
from rulesets.core.gear.moves import STASH, Holder, move_back, move_item
from rulesets.core.printing import sheet_parts
from tests.rulesets.arena import Arena
from tests.rulesets.eote.gear.kit import ILUM, entry_of, figures, item, owner, workshop
from tests.rulesets.eote.scenes import EOTE, pool_of, rules_against

PISTOL = item("weapon:blaster-pistol")
GRENADE = item("weapon:frag-grenade")
RULES = EOTE.rules()


def holder(who, build):
    return Holder(who, who, build.gear, build=build)


def build_of(one):
    return one.build.but(gear=one.gear)


def test_each_throw_lowers_the_stack_and_the_last_still_explodes():
    arena = Arena(me=owner(GRENADE.but(quantity=2)))
    arena.add("rival", soak=4, threshold=30)
    arena.attack("me", "1", real="0")
    assert arena.builds["me"].gear == (GRENADE,)
    arena.do("me", "effect-end", kind="dry", item="frag-grenade")
    arena.attack("me", "1", real="1s 2a")
    assert "Blast" in [
        row.label for row in arena.amend("attack", "spend", buy="quality:blast").rows
    ]
    assert (arena.builds["me"].gear, arena.foe("1")["wounds"]) == ((), 8 + 1 - 4)
    arena.builds["me"] = arena.builds["me"].but(gear=(GRENADE,))
    assert rules_against(arena, "me", "1") == []


@pytest.mark.parametrize(("single_use", "left"), [(True, 1), (False, 2)])
def test_a_weapon_that_is_not_thrown_is_used_up_only_if_it_says_so(single_use, left):
    own = {"qualities": {"limited-ammo": 1}, "single_use": single_use}
    party = workshop(PISTOL.but(own=own, quantity=2))
    party.do("roll", kind="weapon", subject="blaster-pistol", real="0")
    assert party.build.gear[0].quantity == left


def test_an_empty_and_damaged_pistol_stays_so_through_the_stash_and_leaves_nothing_behind():
    party = workshop(PISTOL)
    party.do("roll", kind="weapon", subject="blaster-pistol", difficulty_upgrades=3, real="2d")
    party.do("spend", buy="empty")
    party.do("spend", buy="break")
    me, pal, stash = holder("me", party.build), holder("pal", owner(PISTOL)), Holder(STASH, "stash")
    move_item(me, stash, PISTOL.name, 1)
    move_item(stash, pal, PISTOL.name, 1)
    arena = Arena(me=build_of(me).but(gear=(PISTOL,)), pal=build_of(pal))
    for who in ("me", "pal"):
        assert (pool_of(arena, who), rules_against(arena, who)) == ("gggp", [])
    assert pool_of(arena, "pal", weapon="blaster-pistol~2") == "gggpk"
    assert rules_against(arena, "pal", weapon="blaster-pistol~2") == ["Out of ammunition"]


def test_moderate_damage_adds_difficulty_and_major_damage_forbids_the_attack():
    arena = Arena(me=owner(PISTOL))
    arena.do("me", "item-damage", item=PISTOL.name, level=2)
    assert (pool_of(arena, "me"), rules_against(arena, "me")) == ("gggpp", [])
    arena.do("me", "item-damage", item=PISTOL.name, level=3)
    assert rules_against(arena, "me") == ["A broken weapon"]


def test_a_new_pistol_does_not_share_the_damage_of_a_broken_one_until_that_is_repaired():
    arena = Arena(me=owner(PISTOL))
    arena.do("me", "item-damage", item=PISTOL.name, level=3)
    me = holder("me", arena.builds["me"])
    move_item(holder("pal", owner(PISTOL)), me, PISTOL.name, 1)
    arena.builds["me"] = build_of(me)
    assert rules_against(arena, "me", weapon="blaster-pistol") == ["A broken weapon"]
    assert rules_against(arena, "me", weapon="blaster-pistol~2") == []
    arena.do("me", "item-damage", item=PISTOL.name, level=0)
    assert arena.builds["me"].gear == (PISTOL.but(quantity=2),)


def test_the_printed_sheet_has_a_damaged_weapons_setback_and_says_what_is_installed():
    eyes = item("equipment:cybernetic-eyes", equipped=True)
    parts = sheet_parts(owner(PISTOL.but(condition={"damaged": 1}), eyes))
    assert parts["weapons"][0]["pool"]["setback"] == 1
    assert "Installed" in parts["gear"][1].text


def test_two_despairs_damage_the_same_one_of_a_pair():
    party = workshop(PISTOL.but(quantity=2))
    for _ in range(2):
        party.do("roll", kind="weapon", subject="blaster-pistol", difficulty_upgrades=1, real="1d")
        party.do("spend", buy="break")
        party.do("turn", step="new")
    assert figures(party.build, PISTOL.name)["State"].shown == "Moderate damage"
    assert "State" not in figures(party.build, "Blaster Pistol #2")


@pytest.mark.parametrize(
    ("harm", "state"), [("break", "Minor damage"), ("empty", "Out of ammunition")]
)
def test_fitting_and_taking_off_neither_repairs_nor_reloads_nor_harms_the_spare(harm, state):
    sight = "attachment:telescopic-optical-sight"
    party = workshop(PISTOL.but(quantity=2))
    party.do("roll", kind="weapon", subject="blaster-pistol", difficulty_upgrades=1, real="1d")
    party.do("spend", buy=harm)
    for action, field in (("attachment-fit", "ware"), ("attachment-remove", "attachment")):
        party.do(action, item=PISTOL.name, **{field: sight})
        assert figures(party.build, PISTOL.name)["State"].shown == state
        assert "State" not in figures(party.build, "Blaster Pistol #2")


def test_a_damaged_lightsaber_leaves_a_damaged_hilt():
    party = workshop(item("weapon:basic-lightsaber"))
    party.do("item-damage", item="Basic Lightsaber", level=2)
    party.do("attachment-remove", item="Basic Lightsaber", attachment=ILUM)
    assert figures(party.build, "Basic Lightsaber Hilt")["State"].shown == "Moderate damage"


def test_the_gift_of_a_damaged_pistol_is_undone_beside_a_sound_one():
    damaged = PISTOL.but(condition={"damaged": 1})
    me, pal = holder("me", owner(damaged)), holder("pal", owner(PISTOL))
    move_back(move_item(me, pal, PISTOL.name, 1), me, pal)
    assert (me.gear, pal.gear) == ((damaged,), (PISTOL,))


def test_rigging_ends_when_an_item_changes_hands():
    me = holder("me", owner(PISTOL.but(uses="jury-rigged:damage")))
    pal = holder("pal", owner())
    move_item(me, pal, PISTOL.name, 1)
    assert EOTE.gear.damage(build_of(pal)) == {PISTOL.name: 6}


def test_an_attack_that_waits_keeps_its_numbers_when_the_weapon_is_given_away():
    arena = Arena(me=owner(PISTOL.but(own={"damage": 8})), pal=owner(traits={"talent:dodge": 1}))
    arena.attack("me", "pal", difficulty_upgrades=1, real="2s 1d")
    arena.builds["me"] = arena.builds["me"].but(gear=())
    arena.answer("stand")
    assert arena.builds["pal"].play["wounds"] == 8 + 1 - 2
    with pytest.raises(BadInput, match="no longer carry"):
        arena.amend("roll", "spend", buy="empty")


def spoils(kind, *weapons, **stats):
    arena = Arena(me=owner())
    fields = {f"weapon-{n}-{k}": v for n, one in enumerate(weapons) for k, v in one.items()}
    return EOTE.gear.spoils(RULES, arena.foe(arena.add(kind, **stats, **fields)))


def test_a_squad_leaves_a_set_for_each_member_with_brawn_taken_back_out():
    found = spoils(
        "minions",
        {"name": "Blaster rifle", "style": 1, "damage": 10, "critical": 3},
        {"name": "Rifle on stun", "style": 1, "damage": 10, "stun": 1},
        {"name": "Vibroknife", "style": 2, "damage": 4, "critical": 2, "rating": 3},
        {"name": "Gaffi stick", "style": 2, "damage": 5, "rating": 3, "disorient": 3},
        count=3,
        soak=5,
    )
    rifle, knife, stick, armour = found
    assert [one.quantity for one in found] == [3] * 4
    assert (rifle.key, rifle.own) == ("weapon:blaster-rifle", {"damage": 10})
    assert (knife.key, knife.own) == ("weapon:vibroknife", {})
    assert EOTE.gear.damage(owner(stick)) == {"Gaffi stick": 2 + 2}
    assert entry_of(owner(armour), armour.name).soak == 5 - 3


@pytest.mark.parametrize(("name", "wearer"), [("Stranger", "Stranger"), ("Agent 2", "Agent")])
def test_armour_gives_away_no_name_that_the_table_has_not_heard(name, wearer):
    arena = Arena(me=owner())
    knife = {"weapon-0-name": "Knife", "weapon-0-style": 2, "weapon-0-rating": 2}
    foe = arena.foe(arena.add("rival", soak=4, **knife)).model_copy(
        update={"name": name, "model": "Agent"}
    )
    assert EOTE.gear.spoils(RULES, foe)[-1].name == f"Armour of {wearer}"


def test_a_beast_and_a_ship_leave_nothing():
    assert spoils("rival", {"name": "Claws", "style": 2, "rating": 2}, soak=6) == []
    assert spoils("ship", {"name": "Laser cannon"}) == []


@pytest.mark.parametrize(
    ("name", "key", "numbers"),
    [
        ("Tuned blaster pistol (damage 7, crit 2)", PISTOL.key, {"damage": 7, "critical": 2}),
        ("Blaster pistol, damage +1", PISTOL.key, {"damage": 7}),
        ("Cleaver (dam +2, Vicious 1)", "", {"adds_brawn": True, "qualities": {"vicious": 1}}),
        ("Old rifle (dmg 8, medium range)", "", {"skill": "ranged-heavy", "range": "medium"}),
        ("Flak vest (soak 2, enc 3)", "", {"soak": 2, "encumbrance": 3}),
    ],
)
def test_numbers_are_guessed_from_a_name(name, key, numbers):
    guessed = EOTE.gear.guess(RULES, Item(name=name))
    assert guessed.key == key
    assert numbers.items() <= guessed.own.items()


@pytest.mark.parametrize("name", ["Lucky coin", "DL-44 (damage 900)", "Odd gun (damage +1)"])
def test_nothing_is_guessed_from_a_name_that_gives_no_usable_numbers(name):
    assert EOTE.gear.guess(RULES, Item(name=name)) is None
