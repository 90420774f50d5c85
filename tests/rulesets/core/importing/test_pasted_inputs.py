"""The kinds of D6 text that were once misread in silence."""

from pathlib import Path

import pytest

from tests.rulesets.core.importing.samples import read, said, totals

INPUTS = Path(__file__).parents[3] / "inputs"
SIX = "DEX 3D, KNO 2D, MEC 2D, PER 3D, STR 3D, TEC 2D"
SENSITIVE = "stat:force-sensitive"


def sample(name):
    return read((INPUTS / f"{name}.txt").read_bytes())


def after(text):
    return read(f"Vel\n{SIX}\n{text}")


def part(done, start):
    return next(one for one in done.account.parts if one.text.startswith(start))


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("sensitive-blank", {"derived:move": 10}),
        ("number-above-label", {"derived:move": 9}),
        (
            "sense-beside-sensors",
            {"force-skill:sense": "2D+2", "force-skill:control": "3D", "skill:sensors": "3D"},
        ),
        ("table-headings", {"skill:lightsaber-repair-engineering": "4D", "skill:security": "3D"}),
        ("gender-and-species", {"species:rodian": 1}),
        ("middle-dots", {"attribute:mechanical": "2D+2", "attribute:technical": "4D"}),
        (
            "indented-specialization",
            {"species:wookiee": 1, "specialization:space-transports:YT-1300": "5D"},
        ),
        ("two-columns", {"skill:sneak": "5D", "skill:dodge": "4D"}),
        (
            "spelt-by-ear",
            {"skill:dodge": "4D", "skill:intimidation": "4D+1", "skill:gambling": "5D"},
        ),
        ("own-gear", {"derived:resist-physical": "5D", "derived:resist-energy": "4D"}),
    ],
)
def test_a_sample_has_the_totals_that_it_states(name, wanted):
    done = sample(name)
    assert totals(done).items() >= wanted.items()
    assert not done.file.homebrew
    assert not done.questions


@pytest.mark.parametrize(
    ("name", "balances"),
    [
        ("number-above-label", {"cp": 11}),
        ("gear-one-to-a-line", {"credits": 750}),
        ("two-columns", {"cp": 14, "credits": 2500}),
    ],
)
def test_a_sample_has_the_balances_that_it_states(name, balances):
    assert sample(name).file.balances == balances


@pytest.mark.parametrize(
    ("name", "damage"), [("tuned-pistol", ["5D+1"]), ("own-gear", ["5D+2", "6D", "5D+1"])]
)
def test_a_samples_weapons_do_the_damage_that_it_states(name, damage):
    build = sample(name).verdict.build
    assert list(build.ruleset.gear.damage(build).values()) == damage


def test_a_blank_label_takes_nothing_from_the_next_line():
    done = sample("blank-form-labels")
    assert (done.file.name, done.file.story) == ("", "Type: Ore Hauler")


def test_gear_may_be_one_to_a_line_with_commas_in_some():
    names = [item.name for item in sample("gear-one-to-a-line").file.gear]
    assert names == ["Work boots", "tin whistle", "Comlink", "Blaster pistol", "Medpac"]


@pytest.mark.parametrize(
    ("text", "is_sensitive"),
    [
        ("Force Sensitive?", False),
        ("Force Sensitive?\nForce Points: 1", False),
        ("Force Sensitive?\n No", False),
        ("Force Sensitive: Yes/No", False),
        ("Force Sensitive ______", False),
        ("Force Sensitive\nForce Points\nDark Side Points", False),
        ("N\nForce Sensitive", False),
        ("Not Force-sensitive.", False),
        ("☐ Force Sensitive", False),
        ("Background: Her brother is Force-sensitive.", False),
        ("Force Sensitive?\n Yes", True),
        ("FORCE SENSITIVE - Y", True),
        ("☒ Force Sensitive", True),
        ("This character is Force-sensitive.", True),
    ],
)
def test_a_character_is_force_sensitive_only_if_the_sheet_says_so(text, is_sensitive):
    assert (SENSITIVE in dict(after(text).file.traits)) is is_sensitive


@pytest.mark.parametrize(
    ("text", "balances", "standing"),
    [
        ("Character Points (unspent): 14", {"cp": 14}, "read"),
        ("Unspent CP 14", {"cp": 14}, "read"),
        ("14 CP", {"cp": 14}, "read"),
        ("Character Points: none", {"cp": 0}, "read"),
        ("Character Points: two", {"cp": 2}, "read"),
        ("4xp saved", {"cp": 4}, "guessed"),
        ("XP 12", {"cp": 12}, "guessed"),
        ("Character Points: 5 (12 spent)", {"cp": 5}, "guessed"),
        ("Character Points (spent): 40", {}, "left"),
        ("Total CP: 60", {}, "left"),
        ("Character Points: 2.5", {}, "left"),
        ("Force Points: 500", {}, "left"),
        ("Credits: 2.5k", {"credits": 2500}, "read"),
        ("Credits: 1.200", {"credits": 1200}, "read"),
        ("2,5k credits", {"credits": 2500}, "read"),
        ("Credits owed: 9,000", {}, "left"),
    ],
)
def test_points_and_credits_are_read_only_where_they_are_in_hand(text, balances, standing):
    done = after(text)
    last = done.account.parts[-1]
    assert (done.file.balances, last.standing) == (balances, standing)
    assert last.asks or standing != "left"


def test_labels_with_slashes_take_their_values_in_order():
    done = after("CP/FP: 5/3\nSpecies/Gender: Ewok/Female")
    assert (done.file.balances, done.file.play) == ({"cp": 5}, {"force_points_gained": 2})
    assert (totals(done)["species:ewok"], done.file.story) == (1, "Gender: Female")


def test_a_value_that_could_belong_to_either_label_is_a_guess():
    done = after("Force Points\n2\nDark Side Points")
    assert part(done, "Force Points").standing == "guessed"


@pytest.mark.parametrize(
    "title", ["Koro Veen (Smuggler) played by Kit", "Koro Veen — Smuggler\nPlayer: Kit"]
)
def test_a_title_gives_the_name_without_the_type_or_the_player(title):
    done = read(f"{title}\n{SIX}")
    assert (done.file.name, totals(done)["template:smuggler"]) == ("Koro Veen", 1)
    assert "Kit" in done.file.story


@pytest.mark.parametrize(
    "text",
    [
        "Dex 3 Kno 2+1 Mec 2 Per 4 Str 3 Tec 2\nDodge 5",
        "3D Dexterity\n5D Dodge\n2D+1 Knowledge\n2D Mechanical\n4D Perception\n3D Strength\n2D Tec",
        "3D\nDEX\n5D\nDodge\n2D+1\nKNO\n2D\nMEC\n4D\nPER\n3D\nSTR\n2D\nTEC",
        "3D\t2D+1\t2D\t4D\t3D\t2D\nDEX\tKNO\tMEC\tPER\tSTR\tTEC\nSkill\tAttr\tDice\nDodge\tDEX\t5D",
        "DEX\nKNO\nMEC\nPER\nSTR\nTEC\n3D\n2D+1\n2D\n4D\n3D\n2D\nDodge 5D",
        "DEX | 3D | PERCEPTION\nDodge | 5D | Con\n\n4D\nKNO 2D+1, MEC 2D, STR 3D, TEC 2D",
        "DEX 3D, KNO 2D+1, MEC 2D, PER 4D, STR 3D, TEC 2D\n\nDEX 3D\nDodge 5D\nKNO 2D+1\nMEC 2D",
    ],
)
def test_ratings_may_lack_their_d_or_stand_before_or_apart_from_their_names(text):
    wanted = {"attribute:knowledge": "2D+1", "attribute:perception": "4D", "skill:dodge": "5D"}
    assert totals(read(f"Vel\n{text}")).items() >= wanted.items()


@pytest.mark.parametrize("line", ["Equipment: comlink", "Appearance: tall, scruffy"])
def test_ratings_go_on_after_a_line_of_gear_or_description(line):
    done = read(f"Vel\n{line}\n{SIX}\n{line}\nDodge 5D\nSabacc 4D")
    assert (totals(done)["skill:dodge"], totals(done)["skill:custom-sabacc"]) == ("5D", "4D")


@pytest.mark.parametrize(
    "text",
    [
        "R2 unit: Dex 1D, Dodge 5D",
        "Pet lizard\nDexterity 4D\nDodge 5D",
        "Ship: Wisp\nSensors: 5D\nMove: 30",
        "Speargun (blaster: 5D, under water 4D)",
    ],
)
def test_the_numbers_of_a_droid_a_ship_or_a_gun_are_questions_and_not_the_characters(text):
    done = after(text)
    assert not done.verdict.build.keys("skill")
    assert totals(done)["derived:move"] == 10
    assert "5D" in said(done, "question")


def test_a_specializations_bonus_adds_to_its_skill():
    done = after("Blaster +2D\n    Carbine +1D")
    assert totals(done)["specialization:blaster:Carbine"] == "6D"
    assert part(done, "Carbine").standing == "guessed"


@pytest.mark.parametrize(
    ("written", "key"),
    [
        ("Dodging", "dodge"),
        ("Hiding", "hide"),
        ("Persuade", "persuasion"),
        ("Forge", "forgery"),
        ("Investigate", "investigation"),
        ("Swimmer", "swimming"),
        ("Burocrasy", "bureaucracy"),
        ("Perswashun", "persuasion"),
        ("Sirvyvle", "survival"),
        ("Computer Prog", "computer-programming-repair"),
        ("Alien Race", "alien-species"),
        ("Sensor", "sensors"),
    ],
)
def test_a_name_spelt_by_ear_or_in_another_form_is_a_guess(written, key):
    done = after(f"{written} 5D")
    assert totals(done)[f"skill:{key}"] == "5D"
    assert part(done, written).standing == "guessed"


@pytest.mark.parametrize("written", ["Tracking", "Cooking", "Singing", "Dancing", "Sabacc"])
def test_a_name_like_no_skills_is_custom(written):
    assert after(f"{written} 5D").verdict.build.keys("skill") == [f"custom-{written.lower()}"]


@pytest.mark.parametrize(
    ("written", "items"),
    [
        ("Grenade, Fragmentation, comlink", [("weapon:frag-grenade", 1), ("gear:comlink", 1)]),
        ("2 grenades, frag (5D)", [("weapon:frag-grenade", 2)]),
        ("Blaster Pistol, Heavy", [("weapon:heavy-blaster-pistol", 1)]),
        ("two medpacks, 3 knives", [("gear:medpac", 2), ("weapon:knife", 3)]),
        (
            "\nBlaster pistol, 4D, 3-10/30/120\nMedpac (x2)",
            [("weapon:blaster-pistol", 1), ("gear:medpac", 2)],
        ),
        (
            "comlink, heavy blaster\npistol",
            [("gear:comlink", 1), ("weapon:heavy-blaster-pistol", 1)],
        ),
    ],
)
def test_an_item_is_found_however_it_is_written(written, items):
    done = after(f"Equipment: {written}")
    assert [(item.key, item.quantity) for item in done.file.gear] == items
    assert not done.questions


@pytest.mark.parametrize(
    ("written", "unused"),
    [
        ("blaster pistol (4D)", None),
        ("DL-44 heavy blaster pistol (5D+1, 25 shots)", None),
        ("R2 unit", None),
        ("vibroblade (STR+1D, max 6D)", "6D"),
        ("macrobinoculars (+2D to search)", "+2D"),
        ("50 meters of rope", "50"),
    ],
)
def test_a_number_on_gear_that_is_not_used_is_a_question(written, unused):
    done = after(f"Equipment: {written}")
    assert (len(done.file.gear), done.file.gear[0].quantity, done.file.balances) == (1, 1, {})
    assert [unused in question.text for question in done.questions] == [True] * bool(unused)


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("Dodge 5D\nDodge 3D", "Dodge 3D"),
        ("Dodge 4D/5D", "Dodge"),
        ("Blaster\nArtillery 4D", "Blaster"),
        ("Heavy pistol (Blaster) 5D", "Heavy"),
        ("Lightsaber (5D)", "Lightsaber"),
        ("Equipment: comlink, knife\nOld Friends", "Old Friends"),
        ("Background\nBorn on a farm.\nCon 5D", "Con"),
    ],
)
def test_what_could_be_read_in_two_ways_is_a_guess(text, start):
    assert part(after(text), start).standing == "guessed"


def test_a_spreadsheets_rows_are_read():
    done = read("Vel\nDEX,3D\nDodge,5D,\nKNO,2D\nMEC,2D\nPER,3D\nSTR,3D\nTEC,2D\nMove,11")
    assert (totals(done)["skill:dodge"], totals(done)["derived:move"]) == ("5D", 11)


def test_an_indented_specialization_keeps_its_own_brackets():
    done = after("Starship Gunnery 4D\n    Laser Cannons (Starfighter) 5D")
    assert totals(done)["specialization:starship-gunnery:Laser Cannons (Starfighter)"] == "5D"


def test_a_value_between_two_labels_goes_the_way_of_the_rest_of_the_sheet():
    done = read(f"Vel\n11\nCharacter Points\n3\nForce Points\n0\n{SIX}\n9\nMove")
    assert (done.file.balances, part(done, "Character Points").standing) == ({"cp": 11}, "guessed")
