"""One builder edit does not quietly throw away what was chosen by hand."""

import pytest

from characters.queries.edit_words import swept_away
from rulesets.core.choices import Bench
from tests.rulesets.making import draft
from tests.world import SMUGGLER


def edited(build, *edits):
    for field, value in edits:
        build = build.ruleset.edit(Bench(build), field, value)
    return build


@pytest.mark.parametrize(
    ("system", "attribute", "resting"),
    [
        ("attribute", "attribute:dexterity", "skill:blaster"),
        ("attribute", "attribute:dexterity", "specialization:blaster:Heavy pistol"),
        ("attribute", "force-attribute:force", "power:force-shield"),
        ("tafs", "force-attribute:grace", "force-skill:finesse"),
    ],
)
def test_emptying_and_retyping_a_veterans_attribute_keeps_the_totals(system, attribute, resting):
    build = draft("d6", {"species:human": 1}, as_is=True, options={"force_system": system})
    build = edited(build, (f"total:{attribute}", "3D+2"), (f"total:{resting}", "8D"))
    for typed in ("", "3D"):
        build = edited(build, (f"total:{attribute}", typed))
        assert build.values[resting].shown == "8D"


def test_a_veterans_typed_move_outlasts_a_change_of_species():
    build = edited(draft("d6", SMUGGLER, as_is=True), ("total:stat:move", "12"))
    build = edited(build, ("pick:species", "species:wookiee"))
    assert build.values["derived:move"].shown == 12


def test_a_custom_ships_design_outlasts_a_look_at_a_stock_ship():
    build = edited(draft("d6", {}, kind="ship"), ("pick:ship", "ship:custom"))
    designed = edited(build, ("design:ship-system:hull", "6D+1"), ("design:ship-system:cargo", ""))
    stock = next(entry.id for entry in build.content if entry.kind == "ship")
    away = edited(designed, ("pick:ship", stock))
    assert away.traits == {stock: 1} and not away.ruleset.settled(away).notes
    assert edited(away, ("pick:ship", "ship:custom")).traits == designed.traits


@pytest.mark.parametrize(
    ("leave", "come_back"),
    [
        (("pick:extra", "extra:army"), ("pick:extra", "extra:starship")),
        (("rank:extra:starship", "0"), ("rank:extra:starship", "1")),
    ],
)
def test_a_fate_extra_comes_back_with_its_aspects_and_ratings(leave, come_back):
    build = edited(
        draft("fate", {"extra:starship": 1, "extra-skill:starship/guns": 2}),
        ("write:extra-aspect:starship:2", "Held together by wire"),
        ("write:extra-aspect:starship:0", "Faster than she looks"),
    )
    away = edited(build, leave)
    assert not any("starship" in trait for trait in away.every_trait)
    assert not away.ruleset.settled(away).notes and not swept_away(build, away, leave[0])
    back = edited(away, come_back)
    assert (back.traits, back.notes) == (build.traits, build.notes)


def sizes(build):
    return [size for _, size in build.of_kind("obligation")]


@pytest.mark.parametrize(
    ("split", "traded"), [([6, 4], [9, 6]), ([5, 5], [8, 7]), ([9, 1], [14, 1])]
)
def test_an_obligation_trade_keeps_the_shape_of_the_split(split, traded):
    owed = dict(zip(("obligation:debt", "obligation:bounty"), split, strict=True))
    build = draft("eote", {"species:human": 1, **owed}, options={"party_size": 4})
    trade = next(e.id for e in build.content if e.kind == "trade" and e.obligation == 5)
    build = edited(build, (f"rank:{trade}", "1"))
    assert sizes(build) == traded
    assert sizes(edited(build, (f"rank:{trade}", "0"))) == split


def test_a_further_obligation_takes_its_share_from_each_in_proportion():
    owed = {"obligation:debt": 12, "obligation:bounty": 3}
    build = draft("eote", {"species:human": 1, **owed}, options={"party_size": 3})
    assert sizes(edited(build, ("owe:obligation:family", "1"))) == [8, 2, 5]


def test_an_ush_example_warns_of_a_change_of_side_and_keeps_a_ships_name():
    empty = draft("ush", {})
    key = next(e.key for e in empty.content if e.kind == "example" and "side:jedi" in e.traits)
    build = draft("ush", {f"template:{key}": 1, "side:dark": 1}, notes={"merit:starship": "Moth"})
    (row,) = build.ruleset.sections(Bench(build), "template")[-1].rows
    assert "from Dark Side to Jedi" in row.hint and "change side to Jedi" in row.offers[0].label
    after = edited(build, ("example", key))
    assert swept_away(build, after, "example").startswith("The example replaced Dark Side")
    assert after.notes["merit:starship"] == "Moth"
