"""The builder's fields, and what it offers."""

from dataclasses import replace

import pytest

from rulesets.core.build import Past, differences
from rulesets.core.choices import Bench
from rulesets.core.review import review
from rulesets.ush import RULESET
from rulesets.ush.models import Template
from tests.rulesets.making import draft
from tests.rulesets.ush.scenes import SWORDSMAN, blank, edited


@pytest.mark.parametrize("key", RULESET.stock.of(Template))
def test_each_example_is_legal_with_nothing_left_to_spend(key):
    build = edited(blank(), ("example", key))
    found = review(build)
    assert (found.problems, found.warnings, list(RULESET.play.problems(build))) == ((), (), [])
    assert len(build.play["active"]) == 3
    assert all(step.done for step in RULESET.steps(Bench(build)))


def test_changing_template_refits_its_numbers_and_side():
    jedi = edited(blank(), ("pick:template", "template:master"), ("pick:side", "side:jedi"))
    for key in ("vigilante", "soldier"):
        assert review(edited(jedi, ("pick:template", f"template:{key}"))).problems == ()


def test_stepping_back_to_the_templates_rank_empties_the_basket():
    base = replace(draft("ush", SWORDSMAN), in_play=True, past=Past(created=SWORDSMAN))
    fields = (("rank:stat:defence", "3"), ("rank:stat:defence", "2"))
    assert differences(base, edited(base, *fields, base=base)) == {}


def test_a_schtick_dropped_from_an_example_leaves_its_loadout():
    build = edited(blank(), ("example", "swordsman"), ("rank:schtick:block", "0"))
    assert build.play["active"] == ["forward-guard", "perfect-strike"]


def test_what_is_banned_is_not_offered():
    build = replace(draft("ush", SWORDSMAN), rules=RULESET.rules(banned=["schtick:cleave"]))
    rows = [
        row.trait for section in RULESET.sections(Bench(build), "schticks") for row in section.rows
    ]
    assert (len(rows), "schtick:cleave" in rows) == (42, False)
