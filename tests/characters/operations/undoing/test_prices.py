import pytest

from characters.operations import ledger, undoing
from characters.queries import undo_effects
from tests.characters.operations.undoing.pages import forecast, press_undo
from tests.characters.views.record.pages import points
from tests.rulesets.eote.scenes import PILOT
from tests.world import World

KEPT = "These stay at the price paid"


@pytest.fixture
def edge(db):
    return World("eote")


@pytest.fixture
def pilot(edge):
    made = edge.active(PILOT)
    edge.award(made, xp=200)
    return made


def grant(world, character, ranks):
    return ledger.grant(world.access_to(character, world.gm), ranks, reason="A gift")


def test_a_career_price_is_named_before_the_undo_and_in_the_history(edge, pilot):
    scout = edge.buy(pilot, {"specialization:scout": 1})
    edge.buy(pilot, {"skill:survival": 2})
    edge.buy(pilot, {"skill:cool": 1})
    before = points(pilot)

    kept = forecast(edge, scout).split(KEPT)[1]
    assert "Survival to 2 Entry 3 paid 15 XP. Without entry 2 it would have cost 25 XP." in kept
    assert "Cool" not in kept

    history = press_undo(edge, scout, reason="A slip")
    assert "1 later purchase stayed at the price paid." in history
    assert "A slip · Kept at the price paid" in history
    assert "Survival to 2, entry 3 (paid 15 XP, would have cost 25 XP)" in history
    assert points(pilot) == before + 30  # a second specialization, outside the career


def test_a_granted_talent_gave_a_discount_on_part_of_a_basket(edge, pilot):
    insight = grant(edge, pilot, {"talent:insight": 1})
    edge.buy(pilot, {"skill:discipline": 1, "skill:cool": 1})
    page = forecast(edge, insight)
    assert "Discipline to 1 with 1 other purchase Entry 3 paid 15 XP." in page
    assert "would have cost 20 XP" in page


def test_a_specialization_made_the_next_one_dearer(edge, pilot):
    scout = edge.buy(pilot, {"specialization:scout": 1})
    edge.buy(pilot, {"specialization:thief": 1})
    assert "paid 30 XP. Without entry 2 it would have cost 20 XP." in forecast(edge, scout)


def test_the_free_copy_of_an_unranked_talent_is_named(edge, pilot):
    edge.buy(pilot, {"specialization:scout": 1, "talent:scout/r1c3": 1})
    paid_cell = edge.buy(pilot, {"talent:pilot/r1c4": 1})
    edge.buy(pilot, {"talent:scout/r2c3": 1})
    assert "paid nothing. Without entry 3 it would have cost 10 XP." in forecast(edge, paid_cell)


def test_a_discount_with_two_sources_is_named_when_the_last_one_goes(edge, pilot):
    insight = grant(edge, pilot, {"talent:insight": 1})
    rounded = grant(edge, pilot, {"talent:well-rounded:discipline,cool": 1})
    edge.buy(pilot, {"skill:discipline": 1})
    assert KEPT not in forecast(edge, insight)
    press_undo(edge, insight)
    assert "paid 5 XP. Without entry 3 it would have cost 10 XP." in forecast(edge, rounded)


def test_earlier_and_undone_purchases_are_not_named(edge, pilot):
    edge.buy(pilot, {"skill:perception": 1})
    insight = grant(edge, pilot, {"talent:insight": 1})
    press_undo(edge, edge.buy(pilot, {"skill:discipline": 1}))
    assert KEPT not in forecast(edge, insight)


def test_a_d6_attribute_raised_the_price_of_its_skill(world):
    tessa = world.active()
    raised = grant(world, tessa, world.ranks({"attribute:dexterity": "4D"}))
    world.buy(tessa, {"skill:dodge": "0D+1"})
    assert "paid 4 CP. Without entry 1 it would have cost 3 CP." in forecast(world, raised)


def test_only_the_latest_entries_are_priced_and_the_page_says_so(edge, pilot, monkeypatch):
    monkeypatch.setattr(undo_effects, "MOST_REPRICED", 2)
    insight = grant(edge, pilot, {"talent:insight": 1})
    for rank in (1, 2, 3):
        edge.buy(pilot, {"skill:discipline": rank})
    kept = forecast(edge, insight).split(KEPT)[1]
    assert "Discipline to 1" not in kept
    assert "Discipline to 2 Entry 4 paid 10 XP." in kept
    assert "and not in 1 before them" in kept


def test_a_long_reason_is_kept_whole_beside_a_shorter_remark(edge, pilot):
    insight = grant(edge, pilot, {"talent:insight": 1})
    edge.buy(pilot, {"skill:discipline": 1})
    reversal = undoing.undo(edge.access_to(pilot, edge.gm), insight.sequence, reason="x" * 930)
    assert reversal.reason == "x" * 930 + " · 1 later purchase kept at a price that rested on this."
