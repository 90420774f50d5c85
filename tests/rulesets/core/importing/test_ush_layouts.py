import random
import re

import pytest

from rulesets.core import BadInput
from rulesets.core.importing import split_characters
from tests.rulesets.core.importing.samples import read
from tests.rulesets.core.importing.test_layouts import assert_all_is_accounted_for
from tests.rulesets.core.importing.typing_ush import GEAR, got, random_character, typed, wanted

SEEDS = range(3)


def doubts(done):
    """What is reported besides the sheet's prose, and defaults that any sheet may have."""
    expected = ("tall", "played by", "99 total", "free dot", "Lightsabre: ")
    remarks = [one.text for one in done.remarks if one.topic != "renamed"]
    return [text for text in remarks if not any(words in text for words in expected)]


@pytest.mark.parametrize("seed", SEEDS)
def test_an_ush_character_comes_back_equal_from_any_layout(seed):
    dice = random.Random(seed)
    for _ in range(25):
        one = random_character(dice)
        text = typed(one, dice)
        done = read(text)
        assert got(done) == wanted(one), text
        assert_all_is_accounted_for(text, done.account)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_slip_on_an_ush_sheet_changes_nothing_or_is_reported(seed):
    dice = random.Random(seed)
    for _ in range(20):
        one = random_character(dice)
        text = typed(one, dice)
        before = doubts(read(text))
        # A slip in a name or a digit makes another sheet that is just as good, so those are spared.
        spared = "|".join(map(re.escape, [one.name, "tall, scruffy", "Kit", "Equipment", *GEAR]))
        words = re.finditer(rf"(?:{spared})|(?P<word>[a-z]{{2,}})", text, re.IGNORECASE)
        place = dice.choice([word for word in words if word["word"]]).start() + 1
        text = text[:place] + dice.choice(["", "q", " ", "\n", ", 7 "]) + text[place + 1 :]
        try:
            done = read(text)
        except BadInput as error:
            assert "cut off" in str(error), text
            continue
        assert got(done) == wanted(one) or doubts(done) != before, text
        assert_all_is_accounted_for(text, done.account)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_thread_of_any_layouts_is_cut_into_its_sheets(seed):
    dice = random.Random(seed)
    texts = [typed(random_character(dice), dice) for _ in range(6)]
    cut = split_characters("\n".join(texts).encode())
    assert [text.strip() for text in cut] == [text.strip() for text in texts]
