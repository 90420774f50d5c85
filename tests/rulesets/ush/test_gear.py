"""Carried weapons and worn armour. `TRAINED` has Guns 6, Combat 6 and Lightsabre 10 dice."""

from dataclasses import replace

import pytest

from rulesets.core import BadInput, Item
from rulesets.core.encounter import Foe, Rated
from rulesets.core.gear import wares_under
from rulesets.core.gear.changes import ItemChange, changed
from rulesets.core.gear.moves import Holder, move_back, move_item
from rulesets.core.gear.own_numbers import with_numbers
from rulesets.core.gear.pieces import pieces
from rulesets.core.play import Scene
from rulesets.core.printing import sheet_parts
from rulesets.ush import RULESET
from tests.rulesets.making import codes, verdict
from tests.rulesets.ush.fights import Table
from tests.rulesets.ush.scenes import TRAINED, Player

RULES = RULESET.rules()
BLASTER = {"key": "weapon:heavy-blaster", "name": "Heavy Blaster"}
BESSIE = BLASTER | {"name": "Bessie", "own": {"damage": 5, "accuracy": 1}, "tag": 2}
PIKE = {"name": "Stun pike", "kind": "weapon", "own": {"type": "melee", "damage": 4}}


def suit(rating, name="Plate", *, worn=True):
    return {"name": name, "kind": "armour", "own": {"rating": rating}, "equipped": worn}


def without_gear(table, who="me"):
    table.fight.builds = {**table.builds, who: replace(table.builds[who], gear=())}


def test_the_catalogue_has_every_weapon_but_bare_hands_and_no_prices():
    wares = wares_under(RULES)
    assert len(wares) == 13 and "weapon:bare-hands" not in wares
    assert {ware.price for ware in wares.values()} == {None}


def test_two_of_one_weapon_with_different_numbers_are_two_weapons():
    player = Player(gear=[BLASTER, BESSIE], weapon="heavy-blaster")
    assert (player.value("derived:attack-pool"), player.value("derived:damage")) == (6, 3)
    player.do("switch", weapon="heavy-blaster~2")
    assert (player.value("derived:attack-pool"), player.value("derived:damage")) == (7, 5)
    (term,) = player.build.values["derived:damage"].terms
    assert (term.label, term.note) == ("Bessie", "its own number; listed as 3")


def test_carried_weapons_come_first_in_the_picker_and_any_other_can_still_be_picked():
    player = Player(gear=[PIKE, BLASTER])
    choices = player.panel("play").weapons
    assert choices[:3] == [
        ("own~1", "Stun pike (4) · carried"),
        ("heavy-blaster", "Heavy Blaster (3*) · carried"),
        ("bare-hands", "Bare Hands (1)"),
    ]
    assert len(choices) == 15
    player.do("switch", weapon="knife")
    assert player.value("derived:damage") == 2


def test_an_own_weapon_takes_the_schticks_of_its_type():
    """Power Attack gives a hand weapon 2 more damage, and a gun nothing."""
    player = Player(gear=[PIKE, BESSIE], weapon="own~1", active="power-attack")
    assert player.value("derived:damage") == 6
    assert RULESET.gear.damage(player.build) == {"Stun pike": 6, "Bessie": 5}


def test_a_weapon_that_is_not_carried_cannot_be_taken_in_hand():
    with pytest.raises(BadInput, match="no such weapon"):
        Player(gear=[BLASTER]).do("switch", weapon="heavy-blaster~2")
    assert "unknown" in codes(verdict("ush", TRAINED, play={"weapon": "own~1"}))
    assert "unknown" not in codes(verdict("ush", TRAINED, play={"weapon": "own~1"}, gear=[PIKE]))


def test_a_ban_covers_a_tuned_copy():
    player = Player(gear=[BESSIE])
    player.build = replace(player.build, rules=RULESET.rules(banned=["weapon:heavy-blaster"]))
    assert "heavy-blaster~2" not in dict(player.panel("play").weapons)
    with pytest.raises(BadInput, match="not in use"):
        player.do("switch", weapon="heavy-blaster~2")


@pytest.mark.parametrize(
    ("gear", "typed", "rating"),
    [
        ([], 2, 2),
        ([suit(3)], 0, 3),
        ([suit(3)], 2, 3),
        ([suit(1)], 2, 2),
        ([suit(1, "Vest"), suit(3)], 0, 3),
        ([suit(3, worn=False)], 1, 1),
    ],
)
def test_only_the_highest_armour_rating_counts(gear, typed, rating):
    player = Player(gear=gear, armour_rating=typed, weapon="lightsabre")
    assert player.value("derived:armour") == rating
    assert player.value("derived:attack-pool") == 10 - rating
    assert player.suffers(successes=2, damage=5) == 7 - rating


def test_the_working_names_the_armour_and_the_rating_that_lost():
    terms = Player(gear=[suit(3)], armour_rating=2).build.values["derived:armour"].terms
    assert [(term.label, term.amount, term.counted) for term in terms] == [
        ("Plate", 3, True),
        ("Typed armour rating", 2, False),
    ]


def test_a_vibro_weapon_ignores_worn_armour():
    vibro = PIKE | {"own": {"type": "melee", "damage": 4, "ignores_armour": True}}
    table = Table(me=Player(gear=[vibro], weapon="own~1"), npc=Player(gear=[suit(3)]))
    table.falling("6511").attack("me", "npc")
    assert (table.last.weapon, table.state("npc").damage) == ("Stun pike", 6)


def test_giving_away_the_last_of_the_weapon_in_hand_leaves_bare_hands():
    build = Player(gear=[BLASTER | {"quantity": 2}, BESSIE], weapon="heavy-blaster").build
    giver = Holder("me", "Me", build.gear, build=build)
    friend = Holder("you", "You")
    move_item(giver, friend, "Bessie", 1)
    move_item(giver, friend, "Heavy Blaster", 1)
    assert giver.build.play["weapon"] == "heavy-blaster"
    move_item(giver, friend, "Heavy Blaster", 1)
    assert giver.build.play["weapon"] == "bare-hands"


def holder(name, **player):
    build = Player(**player).build
    return Holder(name, name, build.gear, build=build)


def test_a_tuned_copy_does_not_hide_the_listed_weapon():
    player = Player(gear=[BESSIE | {"tag": 1}], weapon="heavy-blaster")
    choices = dict(player.panel("play").weapons)
    assert choices["heavy-blaster"] == "Bessie (5*) · carried"
    assert choices["heavy-blaster~0"] == "Heavy Blaster (3*)"
    player.do("switch", weapon="heavy-blaster~0")
    assert (player.value("derived:attack-pool"), player.value("derived:damage")) == (6, 3)
    player.do("gear-drop", item="Bessie")
    assert player.value("derived:damage") == 3
    assert dict(player.panel("play").weapons)[player.state.weapon] == "Heavy Blaster (3*)"


def test_a_gift_does_not_change_the_weapon_in_hand():
    receiver = holder("you", weapon="heavy-blaster")
    move_item(holder("me", gear=[BESSIE]), receiver, "Bessie", 1)
    assert receiver.build.but(gear=receiver.gear).values["derived:damage"].shown == 3


@pytest.mark.parametrize(("since", "after"), [("bare-hands", "own~1"), ("knife", "knife")])
def test_undoing_a_gift_puts_the_weapon_back_in_an_empty_hand(since, after):
    giver = holder("me", gear=[PIKE], weapon="own~1")
    receiver = holder("you")
    move = move_item(giver, receiver, "Stun pike", 1)
    assert receiver.gear[0].condition == {}
    assert receiver.build.play.get("weapon", "bare-hands") == "bare-hands"
    giver.build = giver.build.but(play={"weapon": since})
    move_back(move, giver, receiver)
    assert (giver.build.play["weapon"], giver.gear[0].condition) == (after, {})


def test_a_weapon_stays_in_hand_when_it_is_made_another_one():
    build = Player(gear=[PIKE], weapon="own~1").build.but(in_play=True)
    axe = with_numbers(RULES, build.gear[0], "weapon:axe-sword", {})
    assert changed(build, ItemChange(before=build.gear[0], after=axe)).state.weapon == "axe-sword"


def test_the_gear_tab_says_what_is_in_hand_even_if_it_is_not_among_the_gear():
    player = Player(gear=[PIKE, BLASTER], weapon="own~1")
    assert [RULESET.gear.badge(player.build, one) for one in pieces(player.build)] == [
        "In hand",
        "",
    ]
    assert RULESET.gear.panel(Scene(player.build)).ware == ""
    player.do("switch", weapon="lightsabre")
    assert RULESET.gear.panel(Scene(player.build)).ware == "weapon:lightsabre"


@pytest.mark.parametrize(("then", "now", "damage"), [([suit(3)], [], 4), ([], [suit(3)], 7)])
def test_an_attack_meets_the_armour_that_was_worn_as_it_was_made(then, now, damage):
    table = Table(me=Player(gear=[BESSIE], weapon="heavy-blaster~2"), npc=Player(gear=then))
    table.attack("me", "npc", own_dice=1)
    changed_clothes = replace(table.builds["npc"], gear=tuple(Item(**one) for one in now))
    table.fight.builds = {**table.builds, "npc": changed_clothes}
    table.answer(real="6 5 1 1 1")  # 2 successes, and 5 for Bessie
    assert table.state("npc").damage == damage


def test_an_attack_that_waits_keeps_the_weapon_that_it_was_made_with():
    table = Table(me=Player(gear=[BESSIE], weapon="heavy-blaster~2"), npc=Player())
    table.attack("me", "npc", own_dice=1)
    assert table.last.stage == "answer"
    without_gear(table)
    table.answer(real="6 5 1 1 1")  # 7 dice, less Defence 2
    assert table.state("npc").damage == 7


def test_a_tap_after_the_roll_reads_it_with_the_weapon_that_was_rolled():
    """Marksman doubles Bessie's accuracy of 1, and its tap makes that fourfold."""
    player = Player(gear=[BESSIE], weapon="heavy-blaster~2", active="marksman")
    player.do("attack", "6111 1111")
    player.do("gear-drop", item="Bessie")
    assert player.state.weapon == "bare-hands"
    roll = player.do("amend", "51", how="tap:marksman").roll
    assert (roll.label, roll.summary) == ("Bessie attack", "2 successes: 7 damage")


def test_the_printed_sheet_has_each_carried_weapon_and_marks_own_numbers():
    parts = sheet_parts(Player(gear=[PIKE, BESSIE, suit(2)], weapon="knife").build)
    assert [(one["name"], one["damage"]) for one in parts["weapons"]] == [
        ("Knife", "2"),
        ("Stun pike", "4"),
        ("Bessie", "5*"),
        ("Lightsabre", "6*"),
        ("Bare Hands", "1"),
    ]
    assert [(note.name, note.tag) for note in parts["gear"]] == [
        ("Stun pike", "own numbers"),
        ("Bessie", "own damage, accuracy"),
        ("Plate", "worn · own numbers"),
    ]
    texts = [note.text for note in parts["gear"]]
    assert texts == ["Type Melee", "Accuracy 1 · Type Pistol", "Armour rating 2"]


@pytest.mark.parametrize(
    ("name", "note", "key", "kind", "own"),
    [
        ("Tuned heavy blaster (4*)", "", "weapon:heavy-blaster", "", {"damage": 4}),
        ("Bowcaster", "Damage 4*, +2 dice", "", "weapon", {"type": "rifle", "accuracy": 2}),
        ("Clone armour", "rating 2", "", "armour", {"rating": 2}),
    ],
)
def test_numbers_are_guessed_from_an_items_words(name, note, key, kind, own):
    item = RULESET.gear.guess(RULES, Item(name=name, note=note))
    assert (item.name, item.note, item.key, item.kind) == (name, note, key, kind)
    assert own.items() <= item.own.items()


@pytest.mark.parametrize("name", ["Ration bars (3)", "Comlink", "Armour 99", "Blaster (4D)"])
def test_other_words_give_no_numbers(name):
    assert RULESET.gear.guess(RULES, Item(name=name)) is None


def spoils(foe):
    return [(i.name, i.key, i.quantity, i.own) for i in RULESET.gear.spoils(RULES, foe)]


def test_a_squad_leaves_a_listed_weapon_and_armour_for_each_member():
    stats = {"count": 6, "down": 6, "damage": 2, "weapon_kind": 1, "rating": 1}
    assert spoils(Foe(id="1", name="Troopers", kind="mooks", stats=stats)) == [
        ("Assault Blaster", "weapon:assault-blaster", 6, {}),
        ("Troopers’ armour", "", 6, {"rating": 1}),
    ]


@pytest.mark.parametrize(
    ("name", "armour"), [("Inquisitor 2", "Inquisitor’s armour"), ("Stranger", "Stranger’s armour")]
)
def test_armour_does_not_give_away_what_a_renamed_enemy_is(name, armour):
    foe = Foe(id="1", name=name, model="Inquisitor", kind="named", stats={"rating": 1})
    assert spoils(foe)[-1][0] == armour


def test_fists_powers_and_cut_weapons_are_no_spoils():
    weapons = [
        Rated(name="Heavy blaster", stats={"damage": 5}),
        Rated(name="Fists", stats={"damage": 1, "weapon_kind": 6}),
        Rated(name="Claws", stats={"damage": 3, "weapon_kind": 3}),
        Rated(name="Fling", stats={"damage": 6, "weapon_kind": 11}),
        Rated(name="Knife", stats={"damage": 2, "weapon_kind": 2}),
    ]
    foe = Foe(id="1", name="Brute", kind="named", stats={"disarmed": 1}, weapons=weapons)
    assert spoils(foe) == [("Heavy Blaster", "weapon:heavy-blaster", 1, {"damage": 5})]
    assert spoils(Foe(id="2", name="TIEs", kind="pilots", stats={"count": 4})) == []
