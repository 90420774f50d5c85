"""The same things, as other people write them."""

import json

import pytest

from config.cli import main
from tests.rulesets.core.importing.samples import read, zipped

FIVE = "Mira\nDEX 3D\nKNO 2D\nMEC 3D\nPER 3D\nSTR 3D\n"
D6 = FIVE + "TEC 2D\n"
USH = "Ana (Acolyte)\nStr 3, Agi 4, Dex 4, Int 3, Cha 2, Per 3\n"
SHIP = "Starling\nScale: Starfighter\nManeuverability: 2D\nHull: 2D+2\n"


def traits(text):
    return dict(read(text).file.traits)


def guesses(text):
    return " ".join(remark.text for remark in read(text).remarks if remark.topic == "guessed")


def gear(text):
    return [(item.name, item.quantity, item.note) for item in read(text).file.gear]


def test_a_name_ends_at_a_dot_before_the_species():
    assert read(D6.replace("Mira", "Mira Tal • Bothan • Spy")).file.name == "Mira Tal"


def test_an_items_condition_is_no_second_item():
    listed = gear(f"{D6}Gear:\n- Flight suit, patched\n- Comlink, broken\n- Hat, sled")
    assert listed[:2] == [("Flight suit", 1, "patched"), ("Comlink", 1, "broken")]
    assert len(listed) == 4


def test_a_small_number_in_brackets_is_a_count_and_a_guess():
    text = f"{D6}Gear: Medpac (2), power packs (3)"
    assert gear(text) == [("Medpac", 2, ""), ("Power pack", 3, "")]
    assert "Medpac (2)" in guesses(text)


@pytest.mark.parametrize("item", ["Medpac (100)", "Blaster pistol (4)"])
def test_a_price_or_a_damage_in_brackets_is_no_count(item):
    assert gear(f"{D6}Gear: {item}")[0][1] == 1


@pytest.mark.parametrize("sheet", [D6, USH])
@pytest.mark.parametrize("rows", ["Souvenirs\nKnife", "Backpack:\nKnife\nOther junk\nKnife"])
def test_an_item_that_may_be_a_heading_is_a_guess(sheet, rows):
    assert "not for a heading" in guesses(f"{sheet}Equipment:\nKnife\n{rows}")


@pytest.mark.parametrize(("answer", "rank"), [("Yes", 1), ("No", 0), ("", 0)])
def test_force_user_asks_whether_they_are_sensitive(answer, rank):
    assert traits(f"{D6}Force User: {answer}").get("stat:force-sensitive", 0) == rank


def test_speed_is_move_as_a_guess():
    assert traits(f"{D6}Speed: 12")["stat:move"] == 2
    assert "Move 12" in guesses(f"{D6}Speed: 12")


@pytest.mark.parametrize("rest", ["Gear:\nSwoop\nSpeed: 12", "Ship: Moth\nSpeed: 12", "Speed: 4D"])
def test_another_speed_is_not_their_move(rest):
    assert "stat:move" not in traits(D6 + rest)


def test_technology_is_technical_only_where_that_is_awaited():
    assert traits(f"{FIVE}Technology 3D+1")["attribute:technical"] == "3D+1"
    first_edition = traits(D6.replace("KNO 2D", "KNO 2D\nTechnology 3D"))
    assert (first_edition["attribute:technical"], first_edition["skill:value"]) == ("2D", "1D")


def test_two_multipliers_are_a_hyperdrive_and_its_backup():
    apart = traits(f"{SHIP}Hyperdrive: x1/2\nBackup: x15")
    assert apart["ship-system:backup-hyperdrive"] == 15
    assert traits(f"{SHIP}Hyperdrive: x1/2 / x15") == apart


def test_each_weapon_on_a_line_has_its_own_brackets():
    guns = "Ion cannon (fire control 3D, damage 3D), Torpedo (fire control 2D, damage 9D)"
    assert traits(f"{SHIP}Weapons: {guns}")["ship-fire-control:weapon:Torpedo"] == "2D"


@pytest.mark.parametrize("path", ["Gear.xml", "My set/Gear.xml"])
def test_a_data_set_needs_no_data_folder(path, tmp_path, capsys):
    xml = "<Gears><Gear><Key>SACK</Key><Name>Reed Sack</Name><Price>15</Price></Gear></Gears>"
    (tmp_path / "set.zip").write_bytes(zipped({path: xml}))
    assert main(["convert", str(tmp_path / "set.zip")]) == 0
    assert json.loads(capsys.readouterr().out)["homebrew"][0]["entry"]["name"] == "Reed Sack"
