import pytest

from rulesets.core import BadInput
from tests.rulesets.fate.scenes import CAPTAIN, CONCEPT, after, milestone
from tests.rulesets.making import codes

MINOR, SIGNIFICANT, MAJOR = map(milestone, ("minor", "significant", "major"))
TRICKS = {f"stunt:custom:Trick {n}": 1 for n in range(1, 4)} | {"stunt-bonus:shoot:Trick 1": 1}
SWAP = {"skill:will": 2, "skill:notice": 3}
RENAME = {"aspect:other:Never runs": 0, "aspect:other:Sometimes runs": 1}
ONE_CHANGE = {
    "a swap": SWAP,
    "a swap within an extra": {"extra-skill:starship/speed": 1, "extra-skill:starship/guns": 2},
    "a replacement": {"skill:crafts": 0, "skill:lore": 1},
    "a rename": RENAME,
    "a new trouble": {"aspect:trouble:Owes the wrong people": 0, "aspect:trouble:Wanted": 1},
    "an extra's new aspect": {"extra-aspect:starship:Patched": 1},
    "a new stunt with its +2": {"stunt:custom:Feint": 1, "stunt-bonus:fight:Feint": 1},
    "an exchange": {
        "stunt:custom:Trick 1": 0,
        "stunt-bonus:shoot:Trick 1": 0,
        "stunt:extra-guns": 1,
    },
    "a moved +2": {"stunt-bonus:shoot:Trick 1": 0, "stunt-bonus:drive:Trick 1": 1},
}


def advance(changes):
    return {"advance": changes}


@pytest.mark.parametrize("changes", ONE_CHANGE.values(), ids=ONE_CHANGE)
def test_one_change_buys_it_and_undo_gives_it_back(changes):
    bought = after(CAPTAIN | TRICKS, MINOR, advance(changes))
    assert bought.legal
    assert bought.as_json()["steps"][1]["paid"] == {"changes": 1}
    undone = after(CAPTAIN | TRICKS, MINOR, advance(changes), {"undo": 1})
    assert undone.legal
    assert undone.build.traits == CAPTAIN | TRICKS
    assert undone.build.balances["changes"] == 1


@pytest.mark.parametrize(
    "changes",
    [
        {"skill:crafts": 0},
        {"skill:drive": 0, "skill:lore": 4},
        {"skill:drive": 2, "skill:notice": 3},
        {"skill:crafts": 0, "extra-skill:starship/maneuver": 1},
        {"skill:drive": 4},
        {"stunt:custom:Trick 2": 0},
        {"aspect:other:Never runs": 0},
        {"aspect:other:A sixth": 1},
        {"extra:army": 1},
        {"stat:force-sensitive": 1},
    ],
    ids=str,
)
def test_no_milestone_allows_it(changes):
    assert "not-allowed" in codes(after(CAPTAIN | TRICKS, MAJOR, advance(changes)))


def test_two_changes_cannot_be_had_at_once():
    assert codes(after(CAPTAIN, MINOR, MINOR, advance(SWAP | RENAME))) == ["cannot-afford"]


def test_a_refund_does_not_pile_changes_up():
    found = after(CAPTAIN, MINOR, advance(SWAP), MINOR, {"undo": 1})
    assert found.legal
    assert found.build.balances["changes"] == 1


def test_a_swap_and_a_raise_share_an_advance():
    found = after(CAPTAIN, SIGNIFICANT, advance(SWAP | {"skill:lore": 1}))
    assert found.as_json()["steps"][1]["paid"] == {"changes": 1, "skill-points": 1}


def test_a_replacement_may_be_raised_in_the_same_advance():
    changes = {"skill:crafts": 0, "skill:lore": 2, "skill:fight": 1}
    found = after(CAPTAIN, SIGNIFICANT, SIGNIFICANT, advance(changes))
    assert found.as_json()["steps"][2]["paid"] == {"changes": 1, "skill-points": 2}


def test_a_new_stunt_may_not_take_the_last_refresh():
    five = {f"stunt:custom:Trick {n}": 1 for n in range(5)}
    sixth = advance({"stunt:extra-guns": 1})
    assert codes(after(CAPTAIN | five, MINOR, sixth)) == ["over-budget"]
    assert after(CAPTAIN | five, MAJOR, sixth).legal
    assert codes(after(CAPTAIN | five, MINOR, MAJOR, sixth, {"undo": 1})) == ["prerequisite"]


def test_superb_waits_for_a_major_milestone():
    column = {"drive": 5, "shoot": 4, "notice": 3, "crafts": 2, "lore": 1}
    rise = advance({f"skill:{key}": rating for key, rating in column.items()})
    assert codes(after(CAPTAIN, *[SIGNIFICANT] * 5, rise)) == ["out-of-range"]
    found = after(CAPTAIN, MAJOR, *[SIGNIFICANT] * 4, rise)
    assert found.as_json()["steps"][5]["paid"] == {"skill-points": 5}


def test_the_high_concept_is_renamed_only_while_the_latest_milestone_is_major():
    rename = advance({CONCEPT: 0, "aspect:high-concept:Rebel general": 1})
    assert codes(after(CAPTAIN, MAJOR, MINOR, rename)) == ["not-allowed"]


def test_a_further_extra_brings_its_aspects_free():
    changes = {"extra:army": 1, "extra-skill:army/troops": 1, "extra-aspect:army:Loyal": 1}
    found = after(CAPTAIN, SIGNIFICANT, advance(changes))
    assert found.as_json()["steps"][1]["paid"] == {"skill-points": 1}


def test_columns_that_a_grant_broke_block_only_what_breaks_them_further():
    granted = (SIGNIFICANT, {"grant": {"skill:drive": 0, "skill:lore": 3, "skill:fight": 3}})
    assert after(CAPTAIN, *granted, advance({"skill:stealth": 1})).legal
    assert codes(after(CAPTAIN, *granted, advance({"skill:notice": 3}))) == ["pyramid"]


@pytest.mark.parametrize(
    ("history", "left"),
    [
        ([MINOR, SIGNIFICANT, {"undo": 0}], 1),
        ([MINOR, SIGNIFICANT, {"undo": 0}, {"undo": 1}], 0),
        ([MINOR, MINOR, advance(SWAP), {"undo": 0}], 0),
        ([MINOR, MINOR, advance(SWAP), {"undo": 1}], 0),
        ([MINOR, advance(SWAP), MINOR, advance(RENAME), {"undo": 1}], 0),
        ([MINOR, advance(SWAP), MINOR, {"undo": 1}, {"undo": 2}], 1),
        ([MINOR, MINOR, advance(SWAP) | {"paid": {"changes": 1}, "counts_at": 1}], 1),
    ],
)
def test_the_changes_left_follow_the_steps_that_stand(history, left):
    found = after(CAPTAIN, *history)
    assert (codes(found), found.build.balances["changes"]) == ([], left)


def test_a_later_milestone_does_not_pay_for_an_earlier_purchase():
    assert codes(after(CAPTAIN, MINOR, advance(SWAP), MINOR, {"undo": 0})) == ["prerequisite"]


def test_an_old_export_that_undid_a_spent_milestone_still_opens():
    bought = advance(SWAP) | {"paid": {"changes": 1}}
    assert after(CAPTAIN, MINOR, bought, MINOR, {"undo": 0}).legal


@pytest.mark.parametrize("step", [MINOR | {"counts_at": 1}, advance(SWAP) | {"counts_at": 0}])
def test_a_step_counts_only_at_an_earlier_milestone_and_with_a_receipt(step):
    with pytest.raises(BadInput, match="counts_at"):
        after(CAPTAIN, MINOR, step)
