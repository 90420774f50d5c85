"""Prices, and what happens to a character after creation."""

from dataclasses import replace

import pytest

from rulesets.ush import RULESET
from tests.rulesets.making import codes, draft, verdict
from tests.rulesets.ush.scenes import SCOUNDREL, SWORDSMAN, brewed

RICH = {"award": {"xp": 500}}


@pytest.mark.parametrize(
    ("traits", "trait", "rank", "xp"),
    [
        (SWORDSMAN, "attribute:strength", 5, 36),
        (SWORDSMAN, "stat:defence", 3, 30),
        (SWORDSMAN, "force-attribute:power", 5, 15),
        (SWORDSMAN, "force-attribute:attack", 6, 22),
        (SWORDSMAN, "force-attribute:defence", 2, 12),
        (SWORDSMAN, "skill:lightsabre", 11, 22),
        (SWORDSMAN, "skill:jedi-lore", 2, 4),
        (SWORDSMAN, "schtick:cleave", 1, 10),
        (SWORDSMAN, "power:sense", 2, 10),
        (SCOUNDREL, "stat:fortune", 5, 15),
        (SCOUNDREL, "skill:jedi-lore", 2, 6),
    ],
)
def test_an_advance_has_its_price(traits, trait, rank, xp):
    found = verdict("ush", traits, history=[RICH, {"advance": {trait: rank}}])
    assert (codes(found), found.build.balances["xp"]) == ([], 500 - xp)


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"skill:lightsabre": 10}, "not-allowed"),
        ({"skill:lightsabre": 16}, "out-of-range"),
        ({"side:dark": 1}, "not-allowed"),
        ({"power:lifting": 1}, "prerequisite"),
    ],
)
def test_an_advance_is_refused(changes, code):
    assert code in codes(verdict("ush", SWORDSMAN, history=[RICH, {"advance": changes}]))


def test_a_gm_sets_the_prices():
    history = [RICH, {"advance": {"skill:guns": 2}}]
    assert verdict("ush", SWORDSMAN, options={"xp_skill": 5}, history=history).build.balances == {
        "xp": 485
    }


def test_undoing_a_raise_returns_to_what_the_template_gave():
    history = [RICH, {"advance": {"stat:defence": 3}}, {"undo": 1}]
    assert verdict("ush", SWORDSMAN, history=history).as_json()["values"]["stat:defence"] == 2


def test_a_granted_starship_lets_a_ship_be_chosen_free():
    history = [{"grant": {"merit:starship": 1}}, {"advance": {"ship:firespray": 1}}]
    assert codes(verdict("ush", SWORDSMAN, history=history)) == []


def test_editing_a_template_moves_no_one_already_in_play():
    rules = draft("ush", {}, homebrew=[brewed("template", "swordsman", force=True)]).rules
    playing = replace(verdict("ush", SWORDSMAN).build, rules=rules)
    assert RULESET.values(playing)["skill:lightsabre"].shown == 10


def test_a_knighthood_can_be_taken_away():
    found = verdict("ush", SWORDSMAN, history=[{"grant": {"merit:jedi-knight": 0}}])
    assert "merit:jedi-knight" in RULESET.values(found.created)
    assert "merit:jedi-knight" not in RULESET.values(found.build)
