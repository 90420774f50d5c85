import json
import re
from pathlib import Path

import pytest

import rulesets.fate
from rulesets.core import ledger
from rulesets.core.file import parse_character
from rulesets.core.replay import replay
from rulesets.fate import RULESET
from rulesets.fate.models import SampleShip, Skill, Stunt
from rulesets.fate.play.party_state import PartyState
from tests.rulesets.fate.scenes import CAPTAIN, PERSON, FateDriver, after, extra, milestone
from tests.rulesets.making import codes

DEMO = json.loads(
    (Path(rulesets.fate.__file__).parent / "demo/campaigns.json").read_text(encoding="utf-8")
)
PACK = [
    {"kind": "extra", "entry": {"key": "hb-pack", "name": "Pack", "track": "Pack stress"}},
    {
        "kind": "extra-skill",
        "entry": {"key": "hb-hide", "name": "Hide", "extra": "hb-pack", "sets_stress": True},
    },
    {"kind": "extra-skill", "entry": {"key": "hb-bite", "name": "Bite", "extra": "hb-pack"}},
    {
        "kind": "stunt",
        "entry": {
            "key": "hb-ambush",
            "name": "Ambush",
            "extra": "hb-pack",
            "extra_skills": ["hb-bite"],
            "bonus": 2,
        },
    },
]
HANDLER = PERSON | {
    "extra:hb-pack": 1,
    "extra-skill:hb-hide": 1,
    "extra-skill:hb-bite": 2,
    "stunt:hb-ambush": 1,
}


@pytest.mark.parametrize(
    ("key", "points", "boxes"),
    [
        ("tie-fighter", 4, 2),
        ("x-wing", 4, 2),
        ("yt-100-freighter", 5, 3),
        ("star-destroyer", 16, 4),
    ],
)
def test_each_sample_ship_has_its_stress_track(key, points, boxes):
    ranks = RULESET.stock.of(SampleShip)[key].ranks
    found = after(PERSON | extra("starship") | ranks)
    assert sum(rank for trait, rank in ranks.items() if "skill" in trait) == points
    assert found.as_json()["values"]["derived:ship-stress"] == boxes
    assert codes(found) == (["over-budget"] if points > 6 else [])


@pytest.mark.parametrize(
    ("rating", "boxes", "more"),
    [
        (0, 2, 0),
        (1, 3, 0),
        (2, 3, 0),
        (3, 4, 0),
        (4, 4, 0),
        (5, 4, 1),
        (6, 4, 1),
        (7, 4, 2),
        (8, 4, 2),
        (9, 4, 3),
    ],
)
def test_shields_and_numbers_follow_the_stress_table(rating, boxes, more):
    traits = extra("starship", shields=rating) | extra("army", numbers=rating)
    values = after(traits, as_is=True).as_json()["values"]
    assert values["derived:ship-stress"] == values["derived:token-stress"] == boxes
    assert values["derived:ship-extra-consequences"] == more
    assert values["derived:tokens"] == 4 + more


def test_every_number_is_the_sum_of_its_working():
    found = after(CAPTAIN, milestone("major"), {"advance": {"skill:lore": 1}})
    worked = [value for value in RULESET.values(found.build).values() if value.terms]
    assert len(worked) == 18 + 6 + 5
    assert all(sum(term.amount for term in value.terms) == value.shown for value in worked)


def test_the_untrained_sensitive_have_the_force_skills_at_mediocre():
    values = after(CAPTAIN | {"stat:force-sensitive": 1}).as_json()["values"]
    assert values["extra-skill:force/alter"] == 0
    assert "extra-skill:force/alter" not in after(CAPTAIN).as_json()["values"]


@pytest.mark.parametrize(
    ("trait", "rank", "code"),
    [
        ("skill:piloting", 1, "unknown"),
        ("extra-skill:starship/speed:2", 1, "unknown"),
        ("extra-skill:starship/guns:1", 1, "unknown"),
        ("stunt:custom", 1, "unknown"),
        ("stunt:shell-hold-together", 2, "out-of-range"),
        ("aspect:other:One too many", 1, "over-budget"),
        ("extra-aspect:army:Loyal", 1, "prerequisite"),
        ("stunt-bonus:shoot:No such stunt", 1, "prerequisite"),
        ("stat:major-milestones", 1, "not-allowed"),
    ],
)
def test_a_trait_that_does_not_fit_is_reported(trait, rank, code):
    assert codes(after(CAPTAIN | {trait: rank})) == [code]


def test_a_veteran_brings_earlier_major_milestones():
    veteran = after(CAPTAIN | {"stat:major-milestones": 2, "skill:drive": 6}, as_is=True)
    assert veteran.as_json()["values"]["derived:refresh"] == 5
    assert "out-of-range" not in {problem.code for problem, _ in veteran.warnings}


def test_a_gms_new_kind_of_extra_is_built_like_the_others():
    found = after(HANDLER, homebrew=PACK)
    assert found.legal
    assert found.as_json()["values"]["derived:hb-pack-stress"] == 3
    assert codes(after(HANDLER | {"extra-skill:hb-hide": 0}, homebrew=PACK)) == ["pyramid"]
    assert codes(after(CAPTAIN | {"stunt:hb-ambush": 1}, homebrew=PACK)) == ["prerequisite"]


def test_a_gms_new_kind_of_extra_is_played_like_the_others():
    driver = FateDriver(HANDLER, homebrew=PACK)
    driver.do("hit", track="extra:hb-pack", shifts=3)
    driver.do("roll", skill="extra-skill:hb-bite", real="0")
    driver.do("add-bonus", bonus="stunt:hb-ambush#0")
    assert driver.state.stress == {"extra:hb-pack": (3,)}
    assert driver.check.total == 4


@pytest.mark.parametrize("member", DEMO[0]["characters"], ids=lambda member: member["file"]["name"])
def test_the_demo_party_is_legal_and_can_afford_its_requests(member):
    found = replay(RULESET, parse_character(member["file"]))
    assert found.problems == found.warnings == []
    if request := member.get("request"):
        assert ledger.quote(found.build, request["changes"]).problems == ()


def test_the_demo_opens_with_an_enemy_on_the_board():
    assert len(PartyState.model_validate(DEMO[0]["shared"]).battle.tokens) == 4


def test_the_manual_leaves_to_the_gm_exactly_what_has_a_reminder():
    manual = (Path(__file__).parents[3] / "docs/games/fate.md").read_text(encoding="utf-8")
    section = manual.split("## Left to the GM\n")[1].split("\n## ")[0]
    reminded = []
    for entry in RULESET.stock:
        if isinstance(entry, Skill | Stunt) and entry.reminder:
            reminded.append(entry.name)
        elif isinstance(entry, Stunt) and (entry.skills or entry.extra_skills):
            assert entry.bonus, f"the summary of {entry.name} would be shown as a reminder"
    assert sorted(re.findall(r"^- \*\*(.+?):\*\*", section, re.MULTILINE)) == sorted(reminded)
