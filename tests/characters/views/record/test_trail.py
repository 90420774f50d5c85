from datetime import date

import pytest
from django.core.paginator import Paginator
from django.urls import reverse

from characters.maintenance.demo import create_demo
from characters.operations import campaigns, game_sessions, ledger, undoing
from characters.presenters.points_chart import Standing, chart_of
from characters.presenters.timeline import events
from characters.queries.game_sessions import Award, SessionReport, Share
from characters.queries.ledger_history import with_details
from tests.characters.views.record.pages import end_session, points, text, url
from tests.world import client_for


def trail(world, character, value):
    path = reverse("why", args=[character.pk])
    return client_for(world.fellow).get(path, {"value": value}).context["trail"]


def test_a_number_leads_to_its_purchase_its_approver_and_the_award_before_it(world):
    character = world.active()
    end_session(world, {"all-cp": "6", "title": "Dock Nine"})
    world.award(character, bonus=True, credits=-10)
    bought = world.buy(character, {"skill:blaster": "2D+1"})
    end_session(world, {"all-cp": "9", "title": "Later"})
    purchase, creation = trail(world, character, "skill:blaster")
    assert (purchase.row.entry, purchase.row.by) == (bought, "gm")
    assert purchase.award.entry.game_session.title == "Dock Nine"
    assert (creation.row.title, creation.award) == ("Created", None)


def test_a_number_leads_to_the_purchase_of_what_it_rests_on(world):
    character = world.active()
    world.award(character, cp=60)
    campaigns.set_policy(world.gm_access, "legal", 1)
    world.ask(character, {"attribute:dexterity": "3D+2"})
    step = trail(world, character, "skill:dodge")[0]
    assert ([line.label for line in step.lines], step.row.by) == (["Dexterity"], "campaign policy")
    assert len(trail(world, character, "attribute:strength")) == 1


def test_the_chart_takes_an_undo_off_the_side_that_it_was_counted_on(world):
    character = world.active()
    start = points(character)
    gm = world.access_to(character, world.gm)
    world.award(character, cp=10)
    mistake = world.award(character, cp=50)
    spent = ledger.spend(gm, {"cp": 2})
    ledger.spend(gm, {"cp": 3})
    world.award(character, bonus=True, cp=-1)
    for entry in (mistake, spent):
        undoing.undo(gm, entry.sequence)
    assert chart_of(world.game, [character]).now == Standing(start + 9, 3)


def test_the_timeline_narrows_to_one_character(world):
    ours = world.active()
    theirs = world.active(owner=world.fellow)
    ledger.award(world.access_to(theirs, world.gm), {"cp": 2}, reason="For the speech")
    path = url(world, "campaign-timeline")
    assert "For the speech" in text(world.player, path)
    assert "For the speech" in text(world.player, path, character=theirs.pk)
    assert "For the speech" not in text(world.player, path, character=ours.pk)


@pytest.mark.parametrize("size", [1, 2, 3, 60])
def test_each_game_session_is_on_just_one_page_of_the_timeline(world, size):
    shares = {world.active().pk: Share(True, Award({"cp": 1}))}
    for day in (date(2001, 1, 1), date.today(), date.today(), date(2150, 1, 1)):
        game_sessions.record(world.gm_access, SessionReport(day, shares=shares))
    pages = Paginator(with_details(world.campaign.entries.all()), size)
    shown = [event for page in pages for event in events(world.campaign, page, None)]
    assert [played.number for played, _ in shown if played] == [4, 3, 2, 1]


@pytest.mark.django_db
def test_every_demo_campaign_has_a_record_whose_chart_agrees_with_the_ledger():
    for campaign in create_demo().campaigns:
        assert campaign.entries.filter(kind="award").exclude(game_session=None).exists()
        assert campaign.journal.exists() and campaign.roll_set.exists()
        assert campaign.saved_encounters.get().squads
        party = list(campaign.characters.filter(kind="player"))
        key = campaign.game.currencies[0].key
        for character, standing in chart_of(campaign.game, party).each:
            assert standing.left == sum(ln.amount for ln in character.lines.filter(currency=key))
