"""What stands near a sheet's lists and numbers, and must not be taken for one of them."""

import pytest

from tests.rulesets.core.importing.samples import read

D6 = "Mira\nDEX 3D\nKNO 2D\nMEC 3D\nPER 3D\nSTR 3D\nTEC 2D\n"
USH = "Ana (Acolyte)\nStr 3, Agi 4, Dex 4, Int 3, Cha 2, Per 3\n"


def held(done, *kinds):
    return {trait: rank for trait, rank in done.file.traits if trait.startswith(kinds)}


def gear(done):
    return [item.name for item in done.file.gear]


def part(done, start):
    return next(one for one in done.account.parts if one.text.startswith(start))


@pytest.mark.parametrize("sheet", [D6, USH])
@pytest.mark.parametrize("heading", ["Languages\n", "\nBad habits\n", "Grudges\n- "])
def test_a_heading_ends_a_list_of_gear(sheet, heading):
    done = read(f"{sheet}Equipment:\nComlink\nMedpac\n{heading}Huttese\n")
    assert gear(done) == ["Comlink", "Medpac"]
    assert "Huttese" in done.file.story


@pytest.mark.parametrize("heading", ["OTHER", "Backpack:", "Worn"])
def test_gear_goes_on_under_a_heading_of_its_own(heading):
    assert gear(read(f"{D6}Equipment:\nComlink\n{heading}\nMedpac")) == ["Comlink", "Medpac"]


def test_the_end_of_a_wrapped_bullet_is_no_heading():
    done = read(f"{D6}Equipment:\n• Lens (for fine\n\nwork)\n• Tools\n• Small\nsaw\n• Whistle")
    assert {"Lens", "Tools", "Whistle"} <= set(gear(done))


@pytest.mark.parametrize(
    ("written", "in_hand", "standing"),
    [
        ("250 credits on a chip", 250, "guessed"),
        ("about 250 credits", 250, "guessed"),
        ("250 credits owed to a Hutt", 0, "guessed"),
    ],
)
def test_money_with_words_around_it_is_no_item(written, in_hand, standing):
    done = read(f"{D6}Equipment: comlink, {written}")
    assert (gear(done), done.file.balances.get("credits", 0)) == (["Comlink"], in_hand)
    assert part(done, written).standing == standing


@pytest.mark.parametrize("line", ["Rent 50 credits", "Equipment: medpac 50 cr"])
def test_a_price_is_not_money_in_hand(line):
    done = read(D6 + line)
    assert done.file.balances == {}
    assert ["50" in question.text for question in done.questions] == [True]


@pytest.mark.parametrize(
    "title",
    ["My droid R4-K9\n", "Pet: Nipper\n", "Droid: R4\nSkills: ", "\nBolt\nDexterity 1D\n"],
)
def test_a_companions_skills_and_move_are_not_the_characters(title):
    done = read(f"{D6}Character Points 4\n{title}Security 5D\nMove 14")
    assert held(done, "skill") == {}
    assert done.verdict.as_json()["values"]["derived:move"] == 10


def test_a_companions_ranks_are_not_a_forum_characters():
    done = read(f"{USH}Skills\nGuns 4\n\nR4 the astromech\nPilot 6\nXP: 3")
    assert (held(done, "skill:guns", "skill:pilot"), done.file.balances) == (
        {"skill:guns": 4},
        {"xp": 3},
    )


def test_a_skill_under_an_unknown_heading_is_a_guess():
    assert part(read(f"{D6}\nBolt\nSecurity 5D"), "Security").standing == "guessed"


def test_a_code_that_may_be_meant_for_a_whole_list_is_a_guess():
    assert part(read(f"{D6}Dodge, melee parry 4D"), "melee").standing == "guessed"


@pytest.mark.parametrize("heading", ["Still learning", "Mind stuff:", "TRICKS"])
def test_a_heading_among_powers_is_no_power(heading):
    done = read(f"{USH}Powers\nSense\n{heading}\nLeaping")
    assert held(done, "power") == {"power:sense": 1, "power:leaping": 1}


@pytest.mark.parametrize(
    ("answer", "is_sensitive"),
    [
        ("Yes [ ] No [x]", False),
        ("☐ No ☒ Yes", True),
        ("[x] No [ ] Yes", False),
        ("☐ Yes ☐ No", False),
        ("(Y/N) Y", True),
        ("Y-wing pilots never are", False),
    ],
)
def test_the_box_that_is_ticked_is_the_answer(answer, is_sensitive):
    assert bool(held(read(f"{D6}Force Sensitive? {answer}"), "stat:force")) is is_sensitive


@pytest.mark.parametrize(
    "rows",
    ["Dodge 3D + 1D = 4D", "Dodge 3D+2 -> 4D", "Skill\tBase\tAdded\tTotal\nDodge\t3D\t1D\t4D"],
)
def test_a_sum_is_read_as_its_total(rows):
    assert held(read(D6 + rows), "skill") == {"skill:dodge": "1D"}


@pytest.mark.parametrize(
    "written", ["blaster pistol - 5D+1", "5D+1 blaster pistol", "blaster pistol [dmg 5D+1]"]
)
def test_a_weapons_dice_become_its_own_and_are_not_left_in_its_note(written):
    done = read(f"{D6}Equipment: {written}")
    assert list(done.verdict.as_json()["damage"].values()) == ["5D+1"]
    assert [(item.name, item.note) for item in done.file.gear] == [("Blaster pistol", "")]


@pytest.mark.parametrize(
    ("line", "asks"),
    [
        ("Age: 31", False),
        ("Height: 5'11\"", False),
        ("Weight: 80 kg", False),
        ("Source: Rim Guide, p. 76", False),
        ("Age: 4D", True),
        ("Luck: 3", True),
    ],
)
def test_an_age_or_a_size_is_a_note_and_no_question(line, asks):
    done = read(D6 + line)
    assert (done.file.story, bool(done.questions)) == (line, asks)


def test_a_ships_labels_may_have_dashes_and_words_after_them():
    done = read("Kestrel\nCraft - Incom Z-9\nHyperdrive - none\nSpace - 8\nHull - 2D+2")
    assert (done.file.kind, done.file.name) == ("ship", "Kestrel")


def test_starting_points_give_way_to_the_current_ones():
    done = read(f"{D6}Starting Character Points: 5\nStarting credits: 9\nCharacter Points: 12")
    assert done.file.balances == {"cp": 12, "credits": 9}
    assert ["Starting Character Points: 5" in asked.text for asked in done.questions] == [True]


def test_a_merit_that_is_named_like_a_heading_is_still_a_merit():
    assert held(read(f"{USH}Merits\nContacts\nPowers\nSense"), "merit")


def test_a_weapon_that_only_stuns_is_reported():
    done = read(f"{D6}Equipment: shock rod (5D stun)")
    assert any("only stuns" in remark.text for remark in done.remarks)


def test_a_short_attribute_is_no_name_to_match():
    assert read(USH).unknowns == ()
