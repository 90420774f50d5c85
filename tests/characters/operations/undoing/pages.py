"""The undo page as a GM reads it, and game sessions to undo the awards of."""

import datetime
import html
from dataclasses import replace

from django.urls import reverse
from django.utils.html import strip_tags

from characters.operations import game_sessions
from characters.queries.game_sessions import SessionReport, Share, report_of
from tests.world import client_for


def words(response):
    assert response.status_code == 200
    return " ".join(html.unescape(strip_tags(response.content.decode())).split())


def undo_url(entry):
    return reverse("undo", args=[entry.character_id, entry.sequence])


def forecast(world, entry):
    return words(client_for(world.gm).get(undo_url(entry)))


def press_undo(world, entry, **data):
    return words(client_for(world.gm).post(undo_url(entry), data, follow=True))


def record(world, awards):
    shares = {character.pk: Share(True, award) for character, award in awards.items()}
    return game_sessions.record(
        world.gm_access, SessionReport(datetime.date(2026, 3, 1), shares=shares)
    )


def correct(world, session, character, award):
    was = report_of(session)
    wanted = replace(was, shares={character.pk: Share(True, award)})
    game_sessions.correct(world.gm_access, session.pk, wanted, was.stamp)
