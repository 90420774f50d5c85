"""Gear in our own text, and in the lists that people type."""

import random
from dataclasses import replace

import pytest

from rulesets import get_ruleset
from rulesets.core import BadInput, Item
from rulesets.core.build import Fitting, Mod
from rulesets.core.forum import STYLES, sheet_text
from rulesets.core.gear import stacks, wares_under
from rulesets.core.gear.catalogue import listed_item
from rulesets.core.gear.own_numbers import shapes_of_item, with_numbers
from rulesets.core.gear.pieces import kind_of
from rulesets.core.importing import Reading, gear
from rulesets.core.printing import sheet_parts
from tests.rulesets.core.importing.samples import STAT_BLOCK, read
from tests.rulesets.core.importing.test_forum import AWKWARD, GAMES, entries, random_build, shown
from tests.rulesets.making import draft

NAMES = [*AWKWARD, "Armour", "Bessie", "Knife", "Medpacs", "500 credits", "with own numbers"]


def any_cell(rules, slot, dice):
    if slot.ref:
        return dice.choice(list(rules.content.of(rules.content.kinds[slot.ref])))
    if slot.type == "number":
        return dice.randint(slot.low, min(slot.high, 9))
    return dice.choice(
        {"flag": [True, False], "choice": slot.choices, "text": ["2D", "5D+1"]}[slot.type]
    )


def any_value(rules, shape, dice):
    if shape.form == "one":
        return any_cell(rules, shape.slots[0], dice)
    rows = range(dice.randint(0, 2))
    return shape.value([[any_cell(rules, slot, dice) for slot in shape.slots] for _ in rows])


def with_any_numbers(rules, item, base, dice):
    """Tried until the game accepts them, since some fields must agree with others."""
    shapes = shapes_of_item(rules, kind_of(item) or base)
    while True:
        chosen = [shape for shape in shapes if dice.random() < 0.5]
        numbers = {shape.name: any_value(rules, shape, dice) for shape in chosen}
        try:
            return with_numbers(rules, item, base, numbers)
        except BadInput:
            continue


def any_gear(rules, dice):
    kinds = rules.ruleset.gear.kinds
    keys = [key for key in wares_under(rules) if key.partition(":")[0] in kinds]
    items = [Item(name=dice.choice(NAMES))]
    for kind in kinds:
        items.append(with_any_numbers(rules, Item(name=dice.choice(NAMES)), kind, dice))
    for key in dice.sample(keys, min(len(keys), 2)):
        plain = listed_item(rules, key).but(price=0)
        tuned = with_any_numbers(rules, plain, key, dice)
        items += [plain, tuned, tuned.but(name=dice.choice(NAMES))]
    found = ()
    for item in items:
        note = dice.choice(["", "", "+1D physical", "Damage 3", *AWKWARD])
        used = {"note": note, "quantity": dice.randint(1, 3), "equipped": dice.random() < 0.5}
        found, _ = stacks.put(found, item.but(**used))
    return found


def untagged(items):
    return [item.but(tag=1) for item in items]


def back_from_text(build, style="text"):
    return read(sheet_text(build, style))


def bare(key, *items, seed=1):
    return replace(random_build(key, random.Random(seed)), gear=items, play={})


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("key", GAMES)
def test_items_come_back_with_their_names_kinds_and_own_numbers(key, style):
    dice = random.Random(key + style)
    for _ in range(8):
        build = random_build(key, dice)
        build = replace(build, gear=any_gear(build.rules, dice))
        done = back_from_text(build, style)
        back = done.verdict.build
        assert untagged(back.gear) == untagged(build.gear)
        assert done.remarks == ()
        assert shown(back) == shown(build)


def test_a_tuned_weapon_is_written_with_its_base_its_mark_and_its_figures():
    rules = get_ruleset("ush").rules()
    plain = listed_item(rules, "weapon:light-blaster")
    bessie = with_numbers(rules, plain, plain.key, {"damage": 3}).but(name="Bessie", tag=2)
    assert (
        "Equipment: Light Blaster (Damage 2; Accuracy 3; Type Pistol), "
        '"Bessie" (based on Light Blaster; own numbers (Damage 3); Accuracy 3; Type Pistol)\n'
    ) in sheet_text(bare("ush", plain, bessie), "text")


@pytest.mark.parametrize("style", STYLES)
def test_attachments_mods_and_choices_come_back(style):
    game = get_ruleset("eote")
    attachment = entries(game, "attachment")[0]
    mods = (Mod(option="damage"), Mod(option='text:a (b), "c"', failed=True))
    fittings = (
        Fitting(key=attachment.id, name=attachment.name, mods=mods, note="From Jex; cheap"),
        Fitting(key="talent:tinkerer", name="Tinkerer"),
    )
    rifle = listed_item(game.rules(), "weapon:blaster-rifle")
    items = (
        rifle.but(price=0, fittings=fittings, uses="damage"),
        Item(key=attachment.id, name=attachment.name, mods=mods, equipped=True),
    )
    done = back_from_text(bare("eote", *items), style)
    assert (done.verdict.build.gear, done.remarks) == (items, ())


@pytest.mark.parametrize(
    ("written", "changed", "lost", "own"),
    [
        ("Damage 9", "Damage lots", "Damage lots", {"qualities": {"pierce": 2}}),
        ("Pierce 2", "Glitter 2", "Glitter 2", {"damage": 9, "qualities": {}}),
        ("Damage 9", "Damage 9999", "own numbers (Damage 9999, Qualities (Pierce 2))", {}),
        (
            "; own numbers",
            "; with Moon rock; own numbers",
            "with Moon rock",
            {"damage": 9, "qualities": {"pierce": 2}},
        ),
    ],
)
def test_what_cannot_be_kept_is_reported_and_stays_in_the_note(written, changed, lost, own):
    rules = get_ruleset("eote").rules()
    pistol = listed_item(rules, "weapon:blaster-pistol").but(name="Bessie")
    pistol = with_numbers(rules, pistol, pistol.key, {"damage": 9, "qualities": {"pierce": 2}})
    done = read(sheet_text(bare("eote", pistol), "text").replace(written, changed, 1))
    (back,) = done.verdict.build.gear
    assert (back.key, back.own) == (pistol.key, own) and back.note.endswith(lost)
    (remark,) = done.remarks
    assert remark.topic == "differs" and f"Bessie: “{lost}” is only a note." in remark.text


def test_a_ware_that_these_rules_lack_keeps_its_figures_as_a_note():
    rules = get_ruleset("ush").rules()
    text = sheet_text(bare("ush", listed_item(rules, "weapon:knife")), "text")
    done = read(text.replace("Equipment: Knife", "Equipment: Shiv"))
    assert done.verdict.build.gear == (Item(name="Shiv", note="Damage 2, Type Melee"),)
    assert [remark.text for remark in done.remarks] == [
        "Shiv is not in this catalogue, so its numbers are only a note."
    ]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("key", ["d6", "eote"])
def test_a_ships_hold_comes_back_with_its_credits(key, style):
    dice = random.Random(key + style)
    ship = draft(key, {entries(get_ruleset(key), "ship")[0].id: 1}, kind="ship")
    hold = [item.but(equipped=False) for item in any_gear(ship.rules, dice)]
    hold[-1] = hold[-1].but(condition={"shots": 3})
    ship = replace(ship, gear=tuple(hold), balances={"credits": 1200})
    done = back_from_text(ship, style)
    back = done.verdict.build
    assert (untagged(back.gear), back.balances["credits"]) == (untagged(hold), 1200)
    assert done.remarks == ()


def test_a_hold_is_printed_and_written_with_its_credits_and_load():
    crates = Item(name="Crate", quantity=3, kind="equipment", own={"encumbrance": 5})
    ship = draft("eote", {entries(get_ruleset("eote"), "ship")[0].id: 1}, kind="ship")
    ship = replace(ship, gear=(crates,), balances={"credits": 900})
    listed, credits, load = sheet_parts(ship)["gear"]
    assert (listed.name, listed.text, credits.name) == ("Crate ×3", "Encumbrance 5", "900 credits")
    assert load.text.startswith("15 of ")
    assert f"{load.name}: {load.text}\n" in sheet_text(ship, "text")


def test_a_campaigns_homebrew_in_own_numbers_goes_into_the_file():
    game = get_ruleset("eote")
    rules = game.rules(
        homebrew=[game.stock.parse("quality", {"key": "glitter", "name": "Glitter"})]
    )
    numbers = {"skill": "melee", "qualities": {"glitter": 2}}
    wand = with_numbers(rules, Item(name="Wand"), "weapon", numbers)
    text = sheet_text(replace(bare("eote", wand), rules=rules), "text")
    back = read(text, rules=rules).verdict.build
    assert back.gear == (wand,) and back.content.find("quality", "glitter")


def test_the_first_releases_text_is_still_read():
    text = sheet_text(bare("d6", Item(name="Hat")), "text")
    old = 'Equipment: Blast vest (my old one, not worn), Medpac ×2, "Comlink" ("a toy, broken")'
    vest, medpacs, toy = read(text.replace("Equipment: Hat", old)).verdict.build.gear
    assert (vest.key, vest.note, vest.equipped) == ("armour:blast-vest", "my old one", False)
    assert (medpacs.key, medpacs.quantity) == ("gear:medpac", 2)
    assert (toy.key, toy.note) == ("", "a toy, broken")


@pytest.mark.parametrize("in_hand", ["heavy-blaster", "heavy-blaster~2", "own~3"])
def test_ushs_weapon_in_hand_is_the_same_one_afterwards(in_hand):
    items = (
        Item(key="weapon:heavy-blaster", name="Bessie", own={"damage": 7}, tag=2),
        Item(name="Heavy Blaster", kind="weapon", own={"damage": 9}, tag=3),
    )
    build = replace(bare("ush", *items), play={"weapon": in_hand})
    damage = {"heavy-blaster": 3, "heavy-blaster~2": 7, "own~3": 9}[in_hand]
    assert back_from_text(build).verdict.build.values["derived:damage"].shown == damage


def test_a_typed_list_keeps_two_pistols_with_different_numbers_apart():
    listing = "Equipment: blaster pistol (4D), blaster pistol (5D+1), blaster pistol (4D)"
    lines = [typed for typed in STAT_BLOCK.splitlines() if "equipment" not in typed.lower()]
    done = read("\n".join([*lines, listing]))
    pistols = [item for item in done.verdict.build.gear if item.key == "weapon:blaster-pistol"]
    assert [(item.quantity, item.own) for item in pistols] == [(2, {}), (1, {"damage": "5D+1"})]
    assert any("but Damage 5D+1" in remark.text for remark in done.remarks)


def test_another_tools_item_gets_the_numbers_in_its_words():
    reading = Reading(get_ruleset("fate").rules())
    gear.carry(reading, "Old plate", None, note="Armor:2")
    (plate,) = reading.gear
    assert (plate.kind, plate.own, plate.equipped) == ("armour", {"value": 2}, True)
    assert reading.remarks[0].text == "“Old plate” has its own numbers: Armor 2."


def test_a_stack_that_passes_its_limit_is_cut_and_reported():
    reading = Reading(get_ruleset("d6").rules())
    gear.carry(reading, "Pebble", None, 600)
    gear.carry(reading, "Pebble", None, 600)
    assert [item.quantity for item in reading.gear] == [999]
    assert reading.remarks[0].text == "Pebble: 1,200 is over the limit of 999."
