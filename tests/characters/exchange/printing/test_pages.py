from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from characters.models import Character, SecretNote
from characters.operations import rate_limits
from characters.operations.portraits import set_portrait
from tests.characters.exchange.printing.paper import pages, picture, words
from tests.games import games_with_demos
from tests.world import World, client_for

pytestmark = pytest.mark.django_db


def get(user, name, subject, **query):
    return client_for(user).get(reverse(name, args=[subject.pk]), query, follow=True)


def with_secret(character, text):
    SecretNote.objects.create(character=character, text=text)
    return character


def test_a_sheet_downloads_with_its_portrait_campaign_and_player(world):
    hero = world.active(name='Tessa "Vane"')
    set_portrait(world.access_to(hero), picture())
    response = get(world.player, "export-pdf", hero, paper="letter")
    assert response["Content-Type"] == "application/pdf"
    assert response["Content-Disposition"] == 'attachment; filename="tessa-vane.pdf"'
    assert pages(response.content)[0].mediabox.width == 612
    assert b"DCTDecode" in response.content
    assert "Ashes of Karrow Reach Played by player" in words(response.content)


def test_points_reserved_by_a_request_are_still_printed_as_held(world):
    hero = world.active()
    before = words(get(world.player, "export-pdf", hero).getvalue())
    world.ask(hero, {"skill:dodge": "0D+1"})
    assert words(get(world.player, "export-pdf", hero).getvalue()) == before


def test_secret_notes_are_for_the_owner_and_the_gm_and_only_when_asked_for(world):
    hero = with_secret(world.active(), "An informer.")
    for user, may in ((world.player, True), (world.gm, True), (world.fellow, False)):
        for name, subject in (("export-pdf", hero), ("campaign-pdf", world.campaign)):
            assert "informer" not in words(get(user, name, subject).getvalue())
            assert ("informer" in words(get(user, name, subject, secrets="on").getvalue())) is may
        page = get(user, "export", hero).text
        assert ("Include secret notes" in page) is may
        assert "informer" not in page


def test_the_party_pdf_holds_just_the_sheets_that_the_viewer_may_see(world):
    world.active(name="Open Book")
    hidden = world.active(name="Closed Book")
    villain = world.active(name="Moff Draye")
    Character.objects.filter(pk=hidden.pk).update(visibility=Character.Visibility.PRIVATE)
    Character.objects.filter(pk=villain.pk).update(kind="npc", owner=None)
    world.draft(name="Half Done")
    names = ("Open Book", "Closed Book", "Moff Draye", "Half Done")
    for user, count in ((world.fellow, 1), (world.player, 2), (world.gm, 3)):
        text = words(get(user, "campaign-pdf", world.campaign).getvalue())
        page = get(user, "campaign-print", world.campaign).text
        assert tuple(name for name in names if name in text) == names[:count]
        assert tuple(name for name in names if name in page) == names[:count]
    refused = get(world.fellow, "campaign-pdf", world.campaign, sheet=hidden.pk)
    assert "no longer here" in refused.text


def test_sheets_can_be_left_out_of_the_party_pdf(world):
    one = world.active(name="Chosen One")
    _ = world.active(name="Left Behind")
    text = words(get(world.gm, "campaign-pdf", world.campaign, sheet=one.pk, picked="1").getvalue())
    assert "Chosen One" in text
    assert "Left Behind" not in text
    assert "Choose at least one" in get(world.gm, "campaign-pdf", world.campaign, picked="1").text


def test_an_empty_party_or_an_unknown_paper_gets_a_message(world):
    assert "No characters are in play yet" in get(world.gm, "campaign-pdf", world.campaign).text
    assert "must be A4 or Letter" in get(world.gm, "export-pdf", world.active(), paper="a9").text


def test_printing_too_often_is_refused(world, monkeypatch):
    monkeypatch.setattr(rate_limits, "PRINTS", replace(rate_limits.PRINTS, most=1))
    hero = world.active()
    assert get(world.player, "export-pdf", hero).status_code == 200
    assert get(world.player, "export-pdf", hero).status_code == 429
    assert get(world.player, "campaign-pdf", world.campaign).status_code == 429


def test_a_larger_party_takes_no_more_queries(world):
    def queries():
        client = client_for(world.gm)
        with CaptureQueriesContext(connection) as made:
            client.get(reverse("campaign-pdf", args=[world.campaign.pk]), {"secrets": "on"})
        return len(made)

    world.active()
    queries()  # the rules are cached by the first
    alone = queries()
    for _ in range(3):
        world.active(owner=world.fellow)
    assert queries() == alone


@pytest.mark.parametrize("game", games_with_demos(), ids=lambda game: game.key)
def test_an_empty_draft_or_ship_of_any_game_has_an_export_page(game):
    world = World(game.key)
    for kind in ("player", "ship")[: 1 + game.has_ships]:
        assert "Copy BBCode" in get(world.player, "export", world.draft({}, kind=kind)).text


def test_the_export_page_holds_three_texts_and_warns_of_missing_glyphs(world):
    page = get(world.player, "export", world.active(name="蓮 </textarea>")).text
    for style in ("bbcode", "markdown", "text"):
        assert f'data-copy="text-{style}"' in page
        assert f'id="text-{style}"' in page
    assert " ".join(page.split()).count('<textarea id="text-') == 3
    assert "蓮 (U+84EE)" in page
