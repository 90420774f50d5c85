"""A pasted D6 species becomes homebrew."""

import re

import pytest

from config.cli import main
from rulesets import get_ruleset
from rulesets.core import BadInput
from rulesets.core.importing import Assignment, split_characters
from rulesets.core.importing.homebrew import HomebrewBlock, read_homebrew
from rulesets.core.rules_file import loaded_into, read_rules
from tests.rulesets.core.importing.craft import SPECIES
from tests.rulesets.core.importing.samples import STAT_BLOCK, read, said

D6 = get_ruleset("d6")


def brew(text=SPECIES, **how):
    return read_homebrew(text.encode(), **how)


def test_a_species_has_its_blocks_numbers_and_its_abilities_as_text():
    done = brew()
    species = done.entry
    assert (species.name, species.dice, species.move, species.max_move) == ("Orrowin", 13, 8, 11)
    assert list(species.minimum.values()) == ["1D+1", "2D", "1D", "2D+2", "1D+2", "1D"]
    assert list(species.maximum.values()) == ["3D+2", "4D+1", "3D", "5D", "4D", "2D+2"]
    assert species.summary == "Size: 1.4-1.9 meters tall. Home Planet: Tessel."
    assert [trait.name for trait in done.parts] == ["Marsh Eyes", "Long Breath", "Debtors"]
    assert species.traits == tuple(trait.key for trait in done.parts)
    assert done.parts[0].summary == "They see through fog, and add +1D to search in it."
    assert said(done, "question").startswith("Marsh Eyes is only text.")
    assert "".join(stretch.text for stretch in done.account.stretches) == SPECIES


@pytest.mark.parametrize(
    "layout",
    [
        lambda text: re.sub(r"(?m)^([A-Z]{6,}|Move:|Attribute Dice:|Debtors:) ", r"\1\n", text),
        lambda text: re.sub(r"\n(?=[A-Z]{6})", ", ", text),
        lambda text: re.sub(r"(?m)^([A-Z]{6,}) (.*)/(.*)", r"| \1 | \2 | \3 |", text),
        lambda text: re.sub(r"(?m)^([A-Z]{3})[A-Z]+ (.*)/", r"**\1:** \2 - ", text),
        lambda text: text.replace("MECHANICAL", "MECHANCIAL").replace("Orrowin", "ORROWIN"),
    ],
    ids=["under", "one line", "table", "short", "misspelt"],
)
def test_a_layout_does_not_change_the_species(layout):
    assert brew(layout(SPECIES)).rules.homebrew == brew().rules.homebrew


def test_what_is_missing_is_said_to_be_a_default():
    done = brew(re.sub(r"(?m)^(Orrowin|Attribute|TECH|Move).*\n", "", SPECIES))
    wanted = "Technical: 2D/4D. Attribute dice: 12D. Move: 10/12. Name: Unnamed species."
    assert said(done, "default") == wanted


def test_what_the_rules_cannot_hold_is_marked():
    done = brew(SPECIES.replace("8/11", "0/4 (9 swimming)").replace("1D/3D", "0D/3D"))
    assert (done.entry.move, done.entry.max_move) == (1, 4)
    assert done.entry.minimum["mechanical"] == "0D+1"
    assert said(done, "guessed").count("lowest is 1") == 2
    assert "9 swimming" in said(done, "question")


def test_a_part_can_be_reassigned():
    text = SPECIES.replace("Move:", "Pace:")
    pace = next(part for part in brew(text).account.parts if "Pace" in part.text)
    done = brew(text, assignments={pace.id: Assignment("move")}, name="Orrow")
    assert (done.entry.name, done.entry.move, len(done.parts)) == ("Orrow", 8, 3)


def test_a_second_paste_adds_nothing_and_a_namesake_replaces_nothing():
    rules = brew().rules
    assert brew(rules=rules).rules.homebrew == rules.homebrew
    done = brew(rules=rules, name="Wookiee")
    assert done.rules.content.find("species", "wookiee") is D6.stock.find("species", "wookiee")
    assert "already" in said(done, "differs")


def test_a_species_is_no_character_and_a_character_no_species():
    with pytest.raises(HomebrewBlock, match="This is a species"):
        read(SPECIES)
    person, _ = split_characters((STAT_BLOCK + SPECIES).encode())
    assert read(person).file.name == "Rhée Calloway"
    with pytest.raises(BadInput, match="No species was found"):
        brew(STAT_BLOCK)
    with pytest.raises(BadInput, match="holds 2 species"):
        brew(SPECIES * 2)


def test_the_command_prints_a_rules_file_that_changes_no_house_rule(tmp_path, capsysbinary):
    path = tmp_path / "species.txt"
    path.write_text(SPECIES, encoding="utf-8")
    assert main(["convert", str(path)]) == 0
    printed = capsysbinary.readouterr()
    rules = loaded_into(D6.rules({"skill_dice": 9}), read_rules(printed.out))
    assert (rules.options.skill_dice, rules.homebrew) == (9, brew().rules.homebrew)
    assert b"Line 11: Marsh Eyes is only text." in printed.err
