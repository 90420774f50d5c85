import pytest
from django.urls import reverse

from characters.operations import ledger
from characters.queries.audit import audit
from characters.queries.game_sessions import Award, report_of
from tests.characters.operations.undoing.pages import (
    correct,
    forecast,
    press_undo,
    record,
    undo_url,
)
from tests.characters.views.record.pages import points, veterans
from tests.world import World, api_client, client_for


def corrected(world, character, first, *later):
    currency = world.game.currencies[0].key
    session = record(world, {character: Award({currency: first})})
    for amount in later:
        correct(world, session, character, Award({currency: amount}))
    return session, list(session.entries.order_by("id"))


@pytest.mark.django_db
@pytest.mark.parametrize(("game", "unit"), [("d6", "CP"), ("ush", "XP"), ("eote", "XP")])
def test_an_award_takes_its_correction_with_it(game, unit):
    world = World(game)
    [character] = veterans(world, world.player)
    start = points(character)
    session, (award, correction) = corrected(world, character, 10, 8)

    page = forecast(world, award)
    assert f"8 {unit} will come off {character}." in page
    assert f"Entry {correction.sequence}" in page.split("These go with it")[1]
    assert points(character) == start + 8

    assert f"8 {unit} came off {character}." in press_undo(world, award)
    assert points(character) == start
    assert not report_of(session).shares[character.pk].award
    assert audit()[1] == []


def test_the_api_undoes_the_corrections_newest_first_and_says_so(world):
    tessa = world.active()
    start = points(tessa)
    _, (award, *_) = corrected(world, tessa, 10, 12, 3)
    path = reverse("api:undo", args=[tessa.pk, award.sequence])

    reply = api_client(world.gm).post(path).json()

    assert [other["amounts"] for other in reply["along_with"]] == [{"cp": 9}, {"cp": -2}]
    assert f"3 CP came off {tessa}." in reply["message"]
    assert points(tessa) == start
    again = api_client(world.gm).post(path).json()
    assert again["sequence"] == reply["sequence"]
    assert "already undone" in again["message"]


def test_undoing_a_correction_leaves_what_came_before_and_other_awards(world):
    tessa = world.active()
    other = world.active(owner=world.fellow)
    session = record(world, {tessa: Award({"cp": 10}), other: Award({"cp": 10})})
    correct(world, session, tessa, Award({"cp": 8}))
    correct(world, session, tessa, Award({"cp": 7}))
    correct(world, session, other, Award({"cp": 6}))
    next_week = record(world, {tessa: Award({"cp": 4})})

    assert f"3 CP came back to {tessa}." in press_undo(world, tessa.entries.get(sequence=2))

    shares = report_of(session).shares
    assert (shares[tessa.pk].award, shares[other.pk].award) == (Award({"cp": 10}), Award({"cp": 6}))
    assert report_of(next_week).shares[tessa.pk].award == Award({"cp": 4})


def test_nothing_is_undone_when_part_of_it_has_been_spent(world):
    tessa = world.active()
    _, (award, _) = corrected(world, tessa, 10, 12)
    ledger.spend(world.access_to(tessa), {"cp": points(tessa) - 11})

    page = forecast(world, award)
    assert "cannot be undone" in page
    assert "spent or reserved" in page
    assert "spent or reserved" in press_undo(world, award)
    assert points(tessa) == 11
    assert not tessa.entries.filter(kind="reversal").exists()


def test_a_second_undo_says_that_it_was_already_done(world):
    tessa = world.active()
    award = world.award(tessa, cp=3)
    assert "Undid entry 1. 3 CP came off" in press_undo(world, award)
    second = press_undo(world, award)
    assert "Entry 1 was already undone" in second
    assert "came off" not in second
    assert "It was already undone, by entry 2." in forecast(world, award)


def test_the_forecast_changes_nothing(world):
    tessa = world.active()
    bought = world.buy(tessa, {"skill:dodge": "0D+1"})
    tessa.refresh_from_db()
    revision = tessa.revision

    page = forecast(world, bought)

    assert f"3 CP will come back to {tessa}." in page
    assert "Dodge: 3D+2 → 3D+1." in page
    tessa.refresh_from_db()
    assert (tessa.revision, tessa.entries.count()) == (revision, 2)


def test_the_history_leads_to_the_page_which_explains_a_creation_and_lacks_the_unknown(world):
    tessa = world.active()
    award = world.award(tessa, cp=3)
    client = client_for(world.gm)
    history = client.get(reverse("history", args=[tessa.pk])).content.decode()
    assert f'href="{undo_url(award)}"' in history
    assert "creation cannot be undone" in forecast(world, tessa.entries.get(sequence=0))
    assert client.get(reverse("undo", args=[tessa.pk, 99])).status_code == 404
