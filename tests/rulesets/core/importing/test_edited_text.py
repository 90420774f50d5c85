"""Holosheet's own text after a person has edited it."""

import random
import re

import pytest

from rulesets import get_ruleset
from rulesets.core import BadInput
from rulesets.core.forum import sheet_text
from rulesets.core.importing import Assignment
from tests.rulesets.core.importing.samples import read, said, totals
from tests.rulesets.core.importing.test_forum import demo

FATE = """Rook

ASPECTS
High concept: Last of the couriers

SKILLS
Good (+3): Drive, Shoot

IN PLAY
Skill points: 0
Changes: 1
{}

Game: {} (Holosheet)
"""
EDGE = """Rook

Species: Human
Career: Smuggler
Specializations: Pilot

CHARACTERISTICS
Brawn: 2
Agility: 3
Intellect: 2
Cunning: 3
Willpower: 2
Presence: 2

OBLIGATION
Debt: 10

XP: 5
Credits: 100
{}

Game: {} (Holosheet)
"""


def text_with(key, added):
    return {"fate": FATE, "eote": EDGE}[key].format(added, get_ruleset(key).name)


@pytest.mark.parametrize("key", ["ush", "fate", "eote"])
def test_all_of_our_text_is_understood(key):
    text = sheet_text(next(demo(key)), "text")
    done = read(text)
    assert done.understood
    assert "".join(stretch.text for stretch in done.account.stretches) == text


@pytest.mark.parametrize(
    ("key", "added", "value", "shown", "understood"),
    [
        ("fate", "Fair (+2): Notice", "skill:notice", 2, True),
        ("fate", "Notice +2", "skill:notice", 2, True),
        ("fate", "Great (+2): Notice", "skill:notice", 2, False),
        ("fate", "Fiar (+2): Notise", "skill:notice", 2, False),
        ("fate", "Fair (+2): Shoot", "skill:shoot", 3, False),
        ("fate", "Truoble: Owes everyone", "aspect:trouble:Owes everyone", 1, False),
        ("fate", "Refresh: 9", "derived:refresh", 3, False),
        ("eote", "Athletics 2", "skill:athletics", 2, True),
        ("eote", "Athletics (Brawn): 2 (yg)", "skill:athletics", 2, False),
        ("eote", "Pilot: Full Throttle 1.1", "talent:pilot/r1c1", 1, True),
        ("eote", "Pilot: Grit", "talent:grit", 1, False),
        ("eote", "Brawn: 4", "attribute:brawn", 2, False),
        ("eote", "Equipment: Stimpak", "derived:encumbrance", 0, False),
        ("eote", "Age: 31", "derived:obligation", 10, False),
    ],
)
def test_an_added_line_is_read_or_reported(key, added, value, shown, understood):
    done = read(text_with(key, added))
    assert (totals(done)[value], done.understood) == (shown, understood)


def test_an_added_item_may_have_its_count_first():
    done = read(text_with("eote", "Equipment: 2 stimpacks"))
    assert [(item.name, item.quantity) for item in done.file.gear] == [("Stimpack", 2)]


@pytest.mark.parametrize(("damage", "understood"), [(6, True), (7, False)])
def test_an_items_figure_that_was_edited_is_reported(damage, understood):
    done = read(text_with("eote", f"Equipment: Blaster Pistol (Damage {damage})"))
    assert (done.understood, "Damage 7" in said(done, "differs")) == (understood, not understood)


def test_a_deleted_title_and_balance_are_not_made_up():
    done = read(text_with("eote", "").replace("Rook\n", "").replace("XP: 5\n", ""))
    assert (done.file.name, totals(done)["species:human"]) == ("", 1)
    assert said(done, "default") == "XP: 0."


@pytest.mark.parametrize(
    ("key", "added", "choice", "entry", "value", "shown"),
    [
        ("fate", "Spotting is Fair", "skill", "skill:notice", "skill:notice", 2),
        ("fate", "Owes everyone", "trouble", "", "aspect:trouble:Owes everyone", 1),
        ("eote", "Running: 2", "skill", "skill:athletics", "skill:athletics", 2),
        ("eote", "Jabba: 5", "obligation", "obligation:bounty", "derived:obligation", 15),
        ("eote", "Grit x2", "talent", "", "talent:grit", 2),
    ],
)
def test_a_line_that_was_left_over_can_be_reassigned(key, added, choice, entry, value, shown):
    text = text_with(key, added)
    left = read(text).account.parts[-1]
    assert left.standing == "left"
    done = read(text, assignments={left.id: Assignment(choice, entry)})
    assert (totals(done)[value], done.understood) == (shown, True)


@pytest.mark.parametrize("key", ["ush", "fate", "eote"])
def test_any_part_can_be_given_any_choice_without_a_crash(key):
    dice = random.Random(key)
    text = sheet_text(next(demo(key)), "text")
    account = read(text).account
    for _ in range(15):
        parts = dice.sample(account.parts, 8)
        assignments = {part.id: Assignment(dice.choice(account.choices).key) for part in parts}
        done = read(text, assignments=assignments)
        assert {part.id for part in done.account.parts if part.assignment} == set(assignments)


@pytest.mark.parametrize("key", ["ush", "fate", "eote"])
def test_a_moved_line_or_a_misspelt_label_changes_nothing_or_is_reported(key):
    dice = random.Random(key)
    build = next(demo(key))
    *lines, signature = sheet_text(build, "text").splitlines()
    wanted = totals(read("\n".join([*lines, signature])))
    # Under an extra's heading an aspect or a skill is the extra's, so nothing is moved past one.
    end = next((n for n, line in enumerate(lines) if line.startswith("EXTRA")), len(lines))
    for _ in range(25):
        edited = list(lines)
        line = edited.pop(place := dice.choice([n for n in range(2, end) if lines[n]]))
        if dice.random() < 0.5:
            edited.insert(dice.randrange(2, end), line)
        else:
            edited.insert(place, re.sub(r"(?<=\w\w)\w", "q", line, count=1))
        text = "\n".join(edited)
        try:
            done = read(f"{text}\n{signature}")
        except BadInput as error:
            assert "cut off" in str(error), text
            continue
        assert totals(done) == wanted or not done.understood, text
        numbers = [
            s.text for s in done.account.stretches if not s.part and re.search(r"\d", s.text)
        ]
        assert not numbers, text
