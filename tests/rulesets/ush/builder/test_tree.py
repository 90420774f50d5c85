"""The tree of Force powers."""

from rulesets.core.choices import Bench
from rulesets.ush import RULESET
from tests.rulesets.making import draft
from tests.rulesets.ush.scenes import SWORDSMAN, brewed, edited


def nodes(bench):
    [section] = RULESET.sections(bench, "powers")
    tiers = (tier for canvas in section.data.canvases for tier in canvas.tiers)
    return {node.power.key: node for tier in tiers for node in tier.nodes}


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
    for tier in (tier for canvas in section.data.canvases for tier in canvas.tiers):
        places = [node.place for node in tier.nodes]
        assert all(b - a >= 2 for a, b in zip([-1, *places], [*places, 11], strict=True))
        assert len(tier.links) == sum(len(node.power.requires) for node in tier.nodes)


def test_homebrew_powers_that_require_each_other_still_draw():
    homebrew = [
        brewed("power", "hb-a", requires=["hb-b"]),
        brewed("power", "hb-b", requires=["hb-a"]),
    ]
    assert nodes(Bench(draft("ush", SWORDSMAN, homebrew=homebrew)))["hb-a"].path == ("Hb-B", "Hb-A")
