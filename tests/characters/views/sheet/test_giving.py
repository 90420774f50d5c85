"""Giving and taking from a sheet's Gear tab."""

import pytest

from characters.operations import characters
from characters.queries.audit import audit
from tests.characters.views.sheet.gear_party import Party, Tab, has
from tests.world import SMUGGLER

pytestmark = pytest.mark.any_database


@pytest.fixture
def party(db):
    yield Party()
    assert audit()[1] == []


def test_the_receiver_is_told_who_gave_it_at_the_next_poll_on_any_tab(party):
    theirs = Tab(party.kira, tab="skills")
    mine = Tab(party.rake)
    mine.post("gear-give", target=party.kira.pk, item="Medpac", quantity=2)
    assert 'id="handed-over"' not in mine.html
    theirs.poll()
    assert "Rake gave 2 × Medpac to Kira." in theirs.words
    mine.press("Undo: Rake gave")
    theirs.poll()
    assert "Rake gave" not in theirs.words


def test_a_gift_sent_twice_is_given_once(party):
    tab = Tab(party.rake)
    for _ in range(2):
        assert tab.post("gear-give", target=party.kira.pk, credits=250, key="a").status_code == 200
    assert has(party.kira) == ({}, 250)


def test_only_the_giver_and_the_gm_are_offered_undo_and_it_outlasts_later_actions(party):
    tab = Tab(party.rake)
    tab.post("gear-give", target=party.kira.pk, item="Blast vest")
    tab.post("credits", way="spend", amount=1)
    assert Tab(party.kira).button("Undo: Rake gave") is None
    assert Tab(party.kira, party.gm).button("Undo: Rake gave")
    tab.press("Undo: Rake gave")
    assert has(party.kira) == ({}, 0)
    assert "Blast vest" in has(party.rake)[0]
    assert tab.button("Undo: Rake gave") is None
    assert "undone" in tab.words


def test_things_and_credits_are_taken_from_the_stash_and_from_a_hold(party):
    ship = party.ship()
    mine = Tab(party.rake)
    mine.post("gear-give", target="stash", item="Medpac", quantity=3, credits=90)
    mine.post("gear-give", target=ship.pk, item="Blaster pistol")
    theirs = Tab(party.kira, part="take")
    assert f"/campaigns/{party.campaign.pk}/stash/" in theirs.html
    assert "Blaster pistol" in theirs.working("4D")
    theirs.press("Take one Medpac")
    theirs.press("Take all 2 × Medpac")
    theirs.press("Take one Blaster pistol")
    theirs.post("gear-take", source="stash", credits=40)
    assert has(party.kira) == ({"Medpac": 3, "Blaster pistol": 1}, 40)


def test_whoever_is_second_to_the_last_one_is_refused(party):
    Tab(party.rake).post("gear-give", target="stash", item="Medpac")
    first, second = (Tab(character, part="take") for character in (party.kira, party.rake))
    assert first.press("Take one Medpac").status_code == 200
    assert second.press("Take one Medpac").status_code == 422
    assert has(party.rake)[0]["Medpac"] == 2


def test_a_player_is_offered_no_npc_and_no_hold_but_those_they_may_edit(party):
    party.active(SMUGGLER, name="Vex", kind="npc", unowned=True)
    spice = [{"name": "Spice"}]
    own = {"kind": "ship", "as_is": True, "owner": party.fellow, "parent": party.kira}
    ship = party.active({"ship:x-wing": 1}, name="Dart", gear=spice, **own)
    assert "Vex" not in Tab(party.rake, item="Medpac").words
    assert "Vex" in Tab(party.rake, party.gm, item="Medpac").words
    assert "Spice" in Tab(party.kira, part="take").words
    tab = Tab(party.rake, part="take")
    assert "Spice" not in tab.words
    assert tab.post("gear-take", source=ship.pk, item="Spice").status_code == 403


@pytest.mark.parametrize(
    ("action", "fields"),
    [
        ("gear-give", {"target": "", "item": "Medpac"}),
        ("gear-give", {"target": "outside", "item": "Medpac"}),
        ("gear-give", {"target": "stash", "item": "Medpac", "quantity": 4}),
        ("gear-give", {"target": "stash", "item": "Medpac", "quantity": 0}),
        ("gear-give", {"target": "stash", "credits": 601}),
        ("gear-give", {"target": "stash"}),
        ("gear-take", {"source": "outside", "credits": 5}),
        ("gear-take", {"source": "stash", "item": "Medpac"}),
    ],
)
def test_a_move_that_cannot_be_made_is_refused_even_to_a_gm(party, action, fields):
    before = has(party.rake)
    assert Tab(party.rake, party.gm).post(action, **fields).status_code == 422
    assert has(party.rake) == before


def test_a_gift_to_someone_who_has_since_retired_stays_with_the_giver(party):
    tab = Tab(party.rake, item="Medpac")
    characters.set_status(party.access_to(party.kira), "retired")
    assert tab.post("gear-give", target=party.kira.pk, item="Medpac").status_code == 422
    assert has(party.rake)[0]["Medpac"] == 3


def test_every_gift_is_news_until_the_sheet_next_acts(party):
    mine = Tab(party.rake)
    mine.post("gear-give", target=party.kira.pk, item="Medpac")
    mine.post("gear-give", target=party.kira.pk, credits=5)
    theirs = Tab(party.kira, tab="skills")
    assert "Rake gave 1 × Medpac to Kira. Rake gave 5 credits to Kira." in theirs.words
    for credits in (6, 7):
        mine.post("gear-give", target=party.kira.pk, credits=credits)
    theirs.poll()
    assert "7 credits to Kira. The Log has 1 more." in theirs.words
    theirs.post("roll", pool="skill:dodge")
    mine.post("gear-give", target=party.kira.pk, credits=8)
    theirs = Tab(party.kira, tab="skills")
    assert theirs.words.count("Rake gave") == 1


def test_a_hold_that_would_not_give_a_thing_back_says_so(party):
    party.active({"ship:yt-1300": 1}, kind="ship", as_is=True, name="Kestrel")
    assert "Kestrel (you cannot take from it)" in Tab(party.kira).words
    assert "cannot take from it" not in Tab(party.rake).words
