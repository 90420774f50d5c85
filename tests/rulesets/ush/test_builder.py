"""Creation, advancement and the builder's fields."""

from dataclasses import replace

import pytest

from rulesets.core import Build
from rulesets.core.build import Past, differences
from rulesets.core.choices import Bench
from rulesets.core.review import review
from rulesets.ush import RULESET
from rulesets.ush.models import Template
from tests.rulesets.making import codes, draft, verdict
from tests.rulesets.ush.scenes import BODY, SCOUNDREL, SWORDSMAN, Seat

RICH = {"award": {"xp": 500}}


def edited(build, *fields, base=None):
    for field, value in fields:
        build = RULESET.edit(Bench(build, base), field, value)
    return build


def blank():
    return RULESET.blank(Build(RULESET.rules()))


def nodes(bench):
    [section] = RULESET.sections(bench, "powers")
    tiers = (tier for _, canvas in section.data.canvases for tier in canvas)
    return {node.power.key: node for tier in tiers for node in tier.nodes}


@pytest.mark.parametrize("key", RULESET.stock.of(Template))
def test_each_example_is_legal_with_nothing_left_to_spend(key):
    build = edited(blank(), ("example", key))
    found = review(build)
    assert (found.problems, found.warnings, list(RULESET.play.problems(build))) == ((), (), [])
    assert len(build.play["active"]) == 3
    assert all(step.done for step in RULESET.steps(Bench(build)))


@pytest.mark.parametrize(
    ("traits", "expected"),
    [
        (BODY, ["incomplete"]),
        (SWORDSMAN | {"side:jedi": 0}, ["incomplete"]),
        (SWORDSMAN | {"attribute:agility": 0}, ["incomplete"]),
        (SWORDSMAN | {"merit:ally": 1}, ["incomplete"]),
        (SWORDSMAN | {"side:dark": 1}, ["conflict"]),
        (SWORDSMAN | {"merit:mentor": 1, "merit:mentor:Another": 1}, ["conflict"]),
        (SWORDSMAN | {"stat:fortune": 1}, ["not-allowed"]),
        (SWORDSMAN | {"skill:lightsabre": 11}, ["not-allowed"]),
        (SWORDSMAN | {"skill:lightsabre": 10, "merit:jedi-knight": 1}, []),
        (SWORDSMAN | {"template:swordsman": 0, "template:vigilante": 1}, ["not-allowed"]),
        (SWORDSMAN | {"skill:guns": 5, "skill:pilot": 5, "skill:jedi-lore": 5}, []),
        (SWORDSMAN | {"skill:guns": 5, "skill:pilot": 5, "skill:lying": 5}, ["over-budget"]),
        (SWORDSMAN | {"merit:council-contact": 1, "merit:reputation": 1}, ["over-budget"]),
        (SWORDSMAN | {"power:sense": 3}, ["out-of-range"]),
        (SWORDSMAN | {"ship:firespray": 1}, ["prerequisite"]),
        (SWORDSMAN | {"merit:starship": 1, "ship:x-wing": 1}, ["not-allowed"]),
        (SCOUNDREL | {"side:jedi": 1}, ["not-allowed"]),
        (SCOUNDREL | {"power:lifting": 1, "schtick:cleave": 1}, ["not-allowed"]),
        (SCOUNDREL | {"merit:famous-master": 1}, ["not-allowed"]),
        (SCOUNDREL | {"merit:jedi-knight": 1}, ["not-allowed"]),
        (SCOUNDREL | {"merit:uncivilised-upbringing": 1}, []),
    ],
)
def test_creation_gets_its_verdict(traits, expected):
    assert codes(verdict("ush", traits)) == expected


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


def test_names_follow_the_side():
    dark = SWORDSMAN | {"side:jedi": 0, "side:dark": 1}
    values = RULESET.values(draft("ush", dark | {"power:judgment": 1, "merit:higher-purpose": 1}))
    assert values["power:judgment"].label == "Cunning"
    assert values["merit:higher-purpose"].label == "Power Hungry"


def test_the_tree_says_how_each_power_stands():
    base = draft("ush", SWORDSMAN | {"power:swiftness": 1, "power:balance": 1, "power:leaping": 2})
    found = nodes(Bench(base, base))
    assert len(found) == 21
    assert {
        key: (found[key].status, found[key].foot)
        for key in ("leaping", "swiftness", "balance", "sense", "alacrity", "obfuscate")
    } == {
        "leaping": ("mastered", "Great Leap, Defensive Leap"),
        "swiftness": ("learned", "Master for 5 XP"),
        "balance": ("learned", "Master Swiftness first"),
        "sense": ("available", "Learn for 5 XP"),
        "alacrity": ("locked", "Learn Co-ordination first"),
        "obfuscate": ("locked", "Dark Side only"),
    }
    assert found["obfuscate"].step is None
    assert found["balance"].back is None


def test_a_locked_power_offers_its_whole_path_with_the_price():
    base = draft("ush", SWORDSMAN)
    step = nodes(Bench(base, base))["flow-of-the-force"].step
    assert step.label == "Learn the whole path for 45 XP"
    bought = edited(base, (step.field, step.value), base=base)
    assert (len(bought.keys("power")), list(RULESET.standing_problems(bought))) == (9, [])


def test_removing_a_power_takes_with_it_what_rests_on_it():
    held = {"power:swiftness": 1, "power:balance": 1, "power:sense": 1}
    build = draft("ush", SWORDSMAN | held)
    back = nodes(Bench(build))["swiftness"].back
    assert edited(build, (back.field, back.value)).keys("power") == ["sense"]


def test_every_requirement_has_a_line_and_no_two_powers_overlap():
    [section] = RULESET.sections(Bench(draft("ush", SWORDSMAN)), "powers")
    for tier in (tier for _, canvas in section.data.canvases for tier in canvas):
        places = [node.place for node in tier.nodes]
        assert all(b - a >= 2 for a, b in zip([-1, *places], [*places, 11], strict=True))
        assert len(tier.links) == sum(len(node.power.requires) for node in tier.nodes)


def brewed(kind, key, **fields):
    return {"kind": kind, "entry": {"key": key, "name": key.title(), **fields}}


def test_a_gm_edits_a_stock_template_by_replacing_it():
    tougher = brewed("template", "swordsman", force=True, lightsabre=12, attribute_points=19)
    found = verdict("ush", SWORDSMAN, homebrew=[tougher])
    assert (codes(found), found.as_json()["values"]["skill:lightsabre"]) == (["over-budget"], 12)


def test_a_homebrew_schtick_works_with_a_homebrew_weapon():
    homebrew = [
        brewed("weapon", "hb-slugger", type="rifle", damage=5, accuracy=1),
        brewed(
            "schtick", "hb-aim", type="gun", standing={"attack": 2}, tap="+1", tapped={"damage": 1}
        ),
    ]
    seat = Seat(homebrew=homebrew, weapon="hb-slugger", active="hb-aim")
    seat.do("tap", schtick="hb-aim")
    assert (seat.live("attack-pool"), seat.live("damage")) == (9, 6)


def test_homebrew_powers_that_require_each_other_still_draw():
    homebrew = [
        brewed("power", "hb-a", requires=["hb-b"]),
        brewed("power", "hb-b", requires=["hb-a"]),
    ]
    assert nodes(Bench(draft("ush", SWORDSMAN, homebrew=homebrew)))["hb-a"].path == ("Hb-B", "Hb-A")


def test_a_sheet_opens_after_its_homebrew_has_gone():
    gone = dict.fromkeys(("weapon", "skill", "attribute", "ship", "enemy"), "hb-gone")
    seat = Seat(active="hb-gone", **gone)
    for tab in RULESET.play.tabs(seat.build):
        assert seat.panel(tab.key)["weapon"].key == "bare-hands"


def test_what_is_banned_is_not_offered():
    build = replace(draft("ush", SWORDSMAN), rules=RULESET.rules(banned=["schtick:cleave"]))
    rows = [
        row.trait for section in RULESET.sections(Bench(build), "schticks") for row in section.rows
    ]
    assert (len(rows), "schtick:cleave" in rows) == (42, False)
