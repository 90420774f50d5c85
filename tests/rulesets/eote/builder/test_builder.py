from dataclasses import replace

import pytest

from rulesets.core import BadInput, Build, ledger
from rulesets.core.build import differences
from rulesets.core.choices import Bench
from rulesets.core.review import review
from tests.rulesets.eote.scenes import EOTE, PILOT, person, ship
from tests.rulesets.making import draft


def edited(bench, *edits):
    for field, value in edits:
        bench = replace(bench, build=EOTE.edit(bench, field, value))
    return bench


def nodes(bench):
    return {node.place.cell.key: node for node in EOTE.sections(bench, "talents")[0].data.nodes}


def drafting():
    return Bench(draft("eote", PILOT))


def advancing(traits=()):
    return Bench(person(traits), person(traits))


def test_a_far_cell_offers_the_cheapest_path():
    node = nodes(drafting())["r4c3"]
    assert node.path == (
        ("Galaxy Mapper", 5),
        ("Galaxy Mapper", 10),
        ("Grit", 15),
        ("Tricky Target", 20),
    )
    assert node.offers[0].label == "Take all 4 for 50 XP"


def test_a_path_starts_from_what_is_held():
    bench = edited(advancing({"talent:pilot/r1c1": 1}), ("take:talent:pilot/r2c1", "1"))
    assert [nodes(bench)[key].state for key in ("r1c1", "r2c1", "r2c2", "r3c2")] == [
        "owned",
        "taken",
        "open",
        "far",
    ]
    assert nodes(bench)["r3c2"].path_price == 10 + 15


def test_a_taken_path_is_quoted_at_the_price_offered():
    bench = edited(advancing(), ("take:talent:pilot/r5c2", "agility"))
    basket = EOTE.arrange(bench.base, differences(bench.base, bench.build))
    assert "talent:pilot/r5c2:agility" in basket
    assert ledger.quote(bench.base, basket).paid == {"xp": 5 + 10 + 15 + 20 + 25 + 25}


def test_giving_a_cell_back_returns_those_that_rest_on_it():
    bench = edited(drafting(), ("take:talent:pilot/r3c1", "1"), ("take:talent:pilot/r2c1", "0"))
    assert bench.build.keys("talent") == ["pilot/r1c1"]


def test_a_paid_cell_cannot_be_given_back():
    with pytest.raises(BadInput, match="paid for"):
        edited(advancing({"talent:pilot/r1c1": 1}), ("take:talent:pilot/r1c1", "0"))


def test_well_rounded_takes_its_two_skills_one_at_a_time():
    cell = "talent:politico/r3c4"
    edits = [("rank:specialization:politico", "1"), (f"take:{cell}", "1")]
    bench = edited(drafting(), *edits, (f"choice:{cell}:0", "cool"), (f"choice:{cell}:1", "lore"))
    assert bench.build.rank(f"{cell}:cool,lore") == 1


def test_a_new_career_drops_what_the_old_one_gave():
    bench = edited(drafting(), ("take:talent:pilot/r1c1", "1"), ("pick:career", "career:colonist"))
    assert set(bench.build.traits) == {
        "species:human",
        "career:colonist",
        "attribute:agility",
        "obligation:debt",
    }


def test_obligation_is_shared_out_as_types_and_trades_change():
    bench = edited(drafting(), ("owe:obligation:oath", "1"), ("rank:trade:xp-5", "1"))
    assert (bench.build.rank("obligation:debt"), bench.build.rank("obligation:oath")) == (8, 7)
    assert review(bench.build).problems == ()


def test_stepping_a_skill_up_and_back_leaves_the_basket_empty():
    bench = edited(advancing(), ("rank:skill:gunnery", "2"), ("rank:skill:gunnery", "1"))
    assert differences(bench.base, bench.build) == {}


def test_what_is_banned_is_not_offered():
    build = Build(EOTE.rules(banned=["species:droid"]))
    assert len(EOTE.sections(Bench(build), "species")[0].rows) == 7


@pytest.mark.parametrize(
    "bench",
    [
        Bench(Build(EOTE.rules())),
        Bench(Build(EOTE.rules(), kind="npc", as_is=True)),
        Bench(Build(EOTE.rules(), kind="ship", as_is=True)),
        Bench(ship(), ship()),
        drafting(),
        advancing({"specialization:force-sensitive-exile": 1}),
    ],
)
def test_every_step_draws_and_each_control_can_be_saved(bench):
    EOTE.budgets(bench.build), EOTE.highlights(bench.build), review(bench.build)
    for step in EOTE.steps(bench):
        rows = [row for section in EOTE.sections(bench, step.key) for row in section.rows]
        assert len({row.trait for row in rows}) == len(rows)
        assert {row.total for row in rows} <= {"", *EOTE.values(bench.build)}
        for control in (row.control for row in rows if row.control):
            sent = getattr(control, "option", "grit" if control.type == "select" else "1")
            assert isinstance(EOTE.edit(bench, control.field, sent), Build)


def test_a_path_goes_round_a_banned_talent_whose_own_cell_is_barred():
    bench = Bench(replace(drafting().build, rules=EOTE.rules(banned=["talent:full-throttle"])))
    assert nodes(bench)["r1c1"].state == "barred"
    assert nodes(bench)["r2c1"].path_price == 5 + 10 + 10


@pytest.mark.parametrize("ban", ["talent:full-throttle", "specialization:pilot", "power:move"])
def test_a_ban_reaches_cells_and_the_first_specialization(ban):
    held = ("talent:pilot/r1c1", "specialization:force-sensitive-exile", "power:move/r1c1")
    build = replace(draft("eote", PILOT | dict.fromkeys(held, 1)), rules=EOTE.rules(banned=[ban]))
    assert [problem.code for problem in review(build).problems] == ["not-allowed"]
