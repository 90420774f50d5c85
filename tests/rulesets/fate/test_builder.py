from dataclasses import replace

import pytest

from rulesets.core import BadInput, ledger
from rulesets.core.build import differences
from rulesets.core.choices import Bench
from rulesets.core.review import review
from rulesets.fate import RULESET
from tests.rulesets.fate.scenes import CAPTAIN, GENERAL, JEDI, SKILLS, SPY, after, milestone
from tests.rulesets.making import draft


def edited(bench, *edits):
    for field, value in edits:
        bench = replace(bench, build=RULESET.edit(bench, field, value))
    return bench


def new(traits=None, **rest):
    return Bench(draft("fate", traits or {}, **rest))


def advancing(name, traits=CAPTAIN):
    build = after(traits, milestone(name)).build
    return Bench(build, build)


def rows(bench, step):
    return {row.trait: row for section in RULESET.sections(bench, step) for row in section.rows}


def pyramid_and_picker(bench, step):
    return [section.data for section in RULESET.sections(bench, step) if section.template]


def places(bench, step="skills"):
    pyramid, _ = pyramid_and_picker(bench, step)
    return {tier.rating: tier.places for tier in pyramid.tiers}


def on_offer(bench, place, step="skills"):
    _, picker = pyramid_and_picker(bench, step)
    choices = [*picker.choices, picker.clear]
    return {c.label: c.value for c, taken in zip(choices, place.takes, strict=True) if taken == "1"}


def choose(bench, place, name, step="skills"):
    value = f"{place.value}:{on_offer(bench, place, step)[name]}"
    _, picker = pyramid_and_picker(bench, step)
    return edited(bench, (picker.input_name, value))


def test_a_swap_that_is_sent_twice_is_made_once_and_can_be_put_back():
    bench = advancing("minor")
    swapped = edited(bench, *[("place:", "3 will:notice")] * 2)
    assert differences(bench.base, swapped.build) == {"skill:will": 2, "skill:notice": 3}
    [changed] = [place for place in places(swapped)[3] if place.state == "changed"]
    assert choose(swapped, changed, "Put these skills back").build.traits == bench.base.traits


def test_a_further_gun_is_placed_and_taken_out_like_any_skill():
    bench = new({"extra:starship": 1, "stunt:extra-guns": 1})
    armed = choose(bench, places(bench, "extras")[1][0], "Guns 2", "extras")
    assert differences(bench.build, armed.build) == {"extra-skill:starship/guns:2": 1}
    assert choose(armed, places(armed, "extras")[1][0], "Take it out", "extras") == bench


def test_the_pyramid_starts_as_ten_gaps_and_is_filled_place_by_place():
    bench = new()
    assert {rating: len(row) for rating, row in places(bench).items()} == {4: 1, 3: 2, 2: 3, 1: 4}
    for trait, rating in SKILLS.items():
        gap = next(place for place in places(bench)[rating] if place.state == "gap")
        bench = choose(bench, gap, trait.removeprefix("skill:").capitalize())
    assert bench.build.traits == SKILLS
    assert {place.state for row in places(bench).values() for place in row} == {"filled"}


def test_a_skill_too_many_and_a_gap_in_a_column_are_drawn():
    crowded = new(SKILLS | {"skill:lore": 4})
    assert [place.state for place in places(crowded)[4]] == ["filled", "over"]
    floating = new({"extra:starship": 1, "extra-skill:starship/speed": 2})
    assert [place.state for place in places(floating, "extras")[1]] == ["gap"]


def test_an_aspect_stays_in_the_field_it_was_typed_in():
    third = "write:aspect:other:2"
    first = "write:aspect:other:0"
    bench = edited(new(), (third, "Kn"), (third, "Knows a guy"), (first, "Brave"), (first, ""))
    shown = [row.control.value for row in rows(bench, "aspects").values()]
    assert shown == ["", "", "", "", "Knows a guy"]
    bench = edited(bench, (first, "Bold"), ("write:aspect:other:1", "Tall"))
    shown = [row.control.value for row in rows(bench, "aspects").values()]
    assert shown == ["", "", "Bold", "Tall", "Knows a guy"]
    assert not RULESET.settled(bench.build).notes


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("write:aspect:other:0", "Knows a guy"),
        ("write:aspect:other:9", "Far"),
        ("write:aspect:secret:0", "Hidden"),
        ("write:stunt:custom:0", "Sneaky"),
        ("write:aspect:other:0", "x" * 201),
        ("bonus:No such stunt", "shoot"),
        ("sample-ship", "death-star"),
    ],
)
def test_a_field_that_makes_no_sense_is_refused(field, value):
    with pytest.raises(BadInput):
        edited(new(CAPTAIN), (field, value))


def test_a_sample_ship_replaces_the_ratings_and_the_star_destroyer_is_for_gms():
    bench = edited(new(CAPTAIN), ("sample-ship", "tie-fighter"))
    ship = {t.key: rank for t, rank in bench.build.of_kind("extra-skill")}
    assert ship == {"starship/maneuver": 2, "starship/guns": 1, "starship/speed": 1}
    assert len(rows(bench, "extras")["sample-ship"].offers) == 3
    npc = new({"extra:starship": 1}, as_is=True, kind="npc")
    assert rows(npc, "extras")["sample-ship"].offers[-1].label == "Star Destroyer"
    assert review(edited(npc, ("sample-ship", "star-destroyer")).build).warnings == ()


def test_choosing_another_extra_takes_the_old_ones_parts_away():
    bench = edited(new(CAPTAIN | {"stunt:extra-guns": 1}), ("pick:extra", "extra:army"))
    assert [t for t in bench.build.traits if "extra" in t] == ["extra:army"]


def test_extra_guns_offers_another_guns_skill():
    assert "extra-skill:starship/guns:2" not in rows(new(CAPTAIN), "extras")
    assert "extra-skill:starship/guns:2" in rows(new(CAPTAIN | {"stunt:extra-guns": 1}), "extras")


def test_a_stunt_has_one_bonus_which_goes_and_comes_back_with_it():
    bench = edited(new(CAPTAIN), ("add:stunt:custom", "Ace: 1"), ("bonus:Ace: 1", "shoot"))
    traits = edited(bench, ("bonus:Ace: 1", "starship/guns")).build.traits
    assert [t for t in traits if "bonus" in t] == ["stunt-bonus:starship/guns:Ace: 1"]
    without = edited(advancing("minor", traits), ("rank:stunt:custom:Ace: 1", "0"))
    assert without.build.traits == CAPTAIN
    assert edited(without, ("rank:stunt:custom:Ace: 1", "1")).build.traits == traits


def test_a_milestone_shows_just_what_it_allows():
    minor = advancing("minor")
    major = advancing("major")
    assert not rows(minor, "skills")
    assert "extra:army" not in rows(minor, "extras")
    assert rows(minor, "aspects")["aspect:high-concept"].control is None
    assert rows(major, "skills")["skill:will"].control.low == 3
    assert "extra:army" in rows(major, "extras")
    assert rows(major, "aspects")["aspect:high-concept"].control
    spent = after(CAPTAIN).build
    assert [step.key for step in RULESET.steps(Bench(spent, spent))] == ["skills"]


def test_every_swap_that_the_pyramid_offers_costs_one_change():
    bench = advancing("minor")
    offered = [(p, c) for row in places(bench).values() for p in row for c in on_offer(bench, p)]
    # 35 pairs of unlike ratings, each from either end, and 8 unrated skills for each Average one.
    assert len(offered) == 35 * 2 + 4 * 8
    for place, name in offered:
        basket = differences(bench.base, choose(bench, place, name).build)
        quote = ledger.quote(bench.base, basket)
        assert (quote.problems, quote.paid) == ((), {"changes": 1})


def test_typing_over_an_aspect_renames_it_and_emptying_the_field_keeps_it():
    field = "write:aspect:other:1"
    bench = edited(advancing("minor"), (field, "B"), (field, "Born in a brig"))
    assert differences(bench.base, bench.build) == {
        "aspect:other:Raised on a freighter": 0,
        "aspect:other:Born in a brig": 1,
    }
    assert differences(bench.base, edited(bench, (field, "")).build) == {}


def test_what_is_banned_is_not_offered():
    bench = new(CAPTAIN)
    rules = RULESET.rules(banned=["skill:lore", "extra:force", "stunt:extra-guns"])
    bench = Bench(replace(bench.build, rules=rules))
    offered = {t for step in RULESET.steps(bench) for t in rows(bench, step.key)}
    assert {"skill:fight", "extra:army"} <= offered
    assert not offered & rules.banned


@pytest.mark.parametrize("traits", [{}, CAPTAIN, JEDI, GENERAL, SPY | {"stunt:custom:Ace": 1}])
def test_no_step_repeats_a_row(traits):
    for bench in (new(traits), new(traits, as_is=True), advancing("major", traits)):
        for step in RULESET.steps(bench):
            ids = [row.trait for s in RULESET.sections(bench, step.key) for row in s.rows]
            assert len(ids) == len(set(ids))


@pytest.mark.parametrize("value", ["", "lore", "0:lore", "99:lore", "3 will:nope", "3 will:-back"])
def test_a_place_that_cannot_be_read_is_refused(value):
    with pytest.raises(BadInput):
        edited(new(SKILLS), ("place:", value))
