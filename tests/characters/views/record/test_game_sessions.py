from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.exchange.character_file import as_bytes, export_character
from characters.models import GameSession
from characters.operations import (
    attendance,
    campaigns,
    characters,
    game_sessions,
    ledger,
    sharing,
    undoing,
)
from characters.operations.character_import import import_character
from characters.presenters.prose import markdown, opening
from characters.queries.audit import audit
from characters.queries.game_sessions import Award, SessionReport, Share, grid_of, report_of
from rulesets.core import BadInput
from rulesets.core.file import read_character
from tests.characters.views.record.pages import end_session, points, text, untouched, url, veterans
from tests.world import World, build_of, client_for

DAY = date(2026, 3, 14)


def played(world, character, cp, day=DAY, **words):
    shares = {character.pk: Share(True, Award({"cp": cp}))}
    return game_sessions.record(world.gm_access, SessionReport(day, shares=shares, **words))


def correct(world, session, changes):
    path = url(world, "edit-game-session", session.pk)
    data = untouched(world.gm, path) | changes
    return client_for(world.gm).post(path, data), data


def test_one_form_awards_those_who_came_once_however_often_it_is_sent(any_world):
    world = any_world
    came, away = veterans(world, world.player, world.fellow)
    before = points(came), points(away)
    named = world.game.named_awards
    award = {"all-name": "significant"} if named else {f"all-{world.game.currencies[0].key}": "7"}
    response, data = end_session(world, award, without=[f"{away.pk}-came"])
    again = client_for(world.gm).post(url(world, "new-game-session"), data)
    assert again.url == response.url
    assert (points(came) - before[0], points(away) - before[1]) == (1 if named else 7, 0)
    assert [(row.played, row.possible) for row in grid_of(world.gm_access).rows] == [(1, 1), (0, 1)]
    for page in (
        response.url,
        *(url(world, f"campaign{x}") for x in ("", "-sessions", "-timeline")),
    ):
        assert came.name in text(world.fellow, page)


def test_a_row_adjusts_one_award_and_is_all_that_an_absentee_gets(world):
    star = world.active()
    away = world.active()
    start = points(star)
    changes = {"all-cp": "6", f"{star.pk}-cp": "+2", f"{away.pk}-cp": "3"}
    end_session(world, changes, without=[f"{away.pk}-came"])
    assert (points(star) - start, points(away) - start) == (8, 3)


def test_a_past_evening_awards_nothing(world):
    character = world.active()
    end_session(world, {"all-cp": "6", "past": "on", "date": "2019-05-04"})
    assert character.entries.count() == 1
    assert GameSession.objects.get().date == date(2019, 5, 4)


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({}, "Enter the award"),
        ({"all-cp": "lots"}, "whole number"),
        ({"all-cp": "1", "date": "0001-01-01"}, "from 1970"),
        ({"all-cp": "1", "gm_notes": "x" * 20_001}, "the limit is 20,000"),
    ],
)
def test_a_refused_form_keeps_the_recap_and_stores_nothing(world, changes, said):
    world.active()
    page = end_session(world, {"recap": "We ran.", **changes})[0].content.decode()
    assert said in page and "We ran." in page
    assert not GameSession.objects.exists()


def test_an_evening_with_no_points_still_ends_the_session_for_the_pace_limit(world):
    character = world.active()
    world.buy(character, {"skill:dodge": "0D+1"})
    assert build_of(character).past.raised == {"skill:dodge"}
    end_session(world, {"all-cp": "0"})
    assert not build_of(character).past.raised


def test_a_correction_posts_the_difference_once_and_shows_in_the_history(world):
    character = world.active()
    start = points(character)
    session = played(world, character, 6)
    _, data = correct(world, session, {f"{character.pk}-cp": "4"})
    again = client_for(world.gm).post(url(world, "edit-game-session", session.pk), data)
    assert again.status_code == 302
    assert points(character) == start + 4
    assert "Corrected from 6 CP to 4 CP." in text(
        world.player, f"{character.get_absolute_url()}history/"
    )
    assert [entry.ends_session for entry in session.entries.order_by("id")] == [True, False]


def test_a_milestone_is_corrected_by_undoing_it_and_giving_the_other(db):
    world = World("fate")
    (character,) = veterans(world, world.player)
    end_session(world, {"all-name": "significant"})
    correct(world, GameSession.objects.get(), {f"{character.pk}-name": "minor"})
    assert build_of(character).balances == {"skill-points": 0, "changes": 1}
    assert build_of(character).past.awards == {"minor": 1}


def test_points_that_are_spent_cannot_be_corrected_or_deleted_away(world):
    character = world.active()
    session = played(world, character, 6, title="Dock Nine")
    ledger.spend(world.access_to(character), {"cp": points(character) - 1})
    response, _ = correct(world, session, {f"{character.pk}-cp": "2", "title": "Renamed"})
    assert "does not have that many points free" in response.content.decode()
    with pytest.raises(BadInput, match="spent or reserved"):
        game_sessions.delete(world.gm_access, session.pk)
    assert (points(character), GameSession.objects.get().title) == (1, "Dock Nine")


def test_a_form_left_open_does_not_give_back_an_award_that_was_undone(world):
    character = world.active()
    start = points(character)
    session = played(world, character, 6)
    path = url(world, "edit-game-session", session.pk)
    opened = untouched(world.gm, path) | {"recap": "Mine."}
    undoing.undo(world.access_to(character, world.gm), 1)
    client_for(world.gm).post(path, opened)
    assert points(character) == start
    assert GameSession.objects.get().recap == "Mine."


def test_deleting_a_game_session_undoes_its_awards_and_corrections(world):
    character = world.active()
    start = points(character)
    session = played(world, character, 6)
    correct(world, session, {f"{character.pk}-cp": "9"})
    for _ in range(2):
        game_sessions.delete(world.gm_access, session.pk)
    assert (points(character), character.entries.count()) == (start, 5)


def test_a_corrected_and_deleted_record_passes_the_audit_and_survives_export(any_world):
    world = any_world
    (character,) = veterans(world, world.player)
    named = world.game.named_awards
    field = "name" if named else world.game.currencies[0].key
    for given in ("major", "none", "significant") if named else ("6", "0", "4"):
        end_session(world, {f"all-{field}": given})
    first, second, third = GameSession.objects.all()
    for session in (first, second):
        correct(world, session, {f"{character.pk}-{field}": "minor" if named else "2"})
    game_sessions.delete(world.gm_access, third.pk)
    character.refresh_from_db()
    document = as_bytes(export_character(character, secrets=True))
    twin = import_character(world.outsider, read_character(document))
    assert build_of(twin).balances == build_of(character).balances
    assert audit()[1] == []


def test_a_cell_changes_attendance_and_leaves_the_award(world):
    character = world.active()
    session = played(world, character, 6)
    for mark, present in (("missed", False), ("none", None), ("played", True)):
        cell = f"{session.pk} {character.pk} {mark}"
        client_for(world.gm).post(url(world, "attendance"), {"cell": cell})
        assert report_of(session).shares[character.pk] == Share(present, Award({"cp": 6}))


def test_another_campaigns_character_cannot_be_marked_or_awarded(world):
    session = played(world, world.active(), 1)
    stranger = World().active()
    with pytest.raises(BadInput, match="no longer in this campaign"):
        attendance.set_attendance(world.gm_access, session.pk, stranger.pk, True)
    with pytest.raises(BadInput, match="no longer in this campaign"):
        played(world, stranger, 5)


def test_the_dead_and_the_departed_keep_their_attendance(world):
    dead = world.active()
    gone = world.active(owner=world.fellow)
    end_session(world, {"all-cp": "1"})
    characters.set_status(world.access_to(dead), "dead")
    campaigns.remove_member(world.gm_access, world.fellow.pk)
    end_session(world, {"title": "After them"})
    grid = grid_of(world.gm_access)
    assert {row.character: (row.played, row.possible) for row in grid.rows} == {
        dead: (1, 1),
        gone.stand_ins.get(): (1, 1),
    }


def test_players_see_neither_the_gms_notes_nor_a_private_character(world):
    character = world.active(name="Hidden Hand")
    sharing.set_visibility(world.access_to(character), "private")
    session = played(world, character, 6, recap="We **ran**.", gm_notes="The droid is a spy.")
    page = url(world, "game-session", session.pk)
    assert "The droid is a spy." in text(world.gm, page)
    assert "<strong>ran</strong>" in text(world.fellow, page)
    names = ("campaign", "campaign-sessions", "campaign-timeline", "attendance-export")
    for path in (page, *(url(world, name) for name in names)):
        seen = text(world.fellow, path)
        assert "is a spy" not in seen and "Hidden Hand" not in seen


@pytest.mark.parametrize(
    "written",
    ["<script>x</script>", "<img src=x onerror=x>", "[a](javascript:x)", "![a](http://a.test/a)"],
)
def test_a_recap_holds_no_markup_of_its_own(written):
    assert not any(bad in markdown(written) for bad in ("<script", "<img", 'href="javascript'))


def test_a_recaps_headings_sit_below_the_pages():
    assert markdown("# One\na\nb") == "<h3>One</h3>\n<p>a<br>\nb</p>\n"


def test_a_list_shows_a_recaps_first_paragraph_as_plain_text():
    assert opening("# Title\nWe **ran**\n[far](https://a.test).\n\nThen hid.") == "We ran far."


@pytest.mark.parametrize("name", ["campaign", "campaign-sessions", "campaign-timeline"])
def test_a_larger_party_takes_no_more_queries(world, name):
    client = client_for(world.gm)
    counts = []
    for newcomers in (2, 4):
        for _ in range(newcomers):
            world.active()
        end_session(world, {"all-cp": "3"})
        client.get(url(world, name))
        with CaptureQueriesContext(connection) as queries:
            client.get(url(world, name))
        counts.append(len(queries))
    assert counts[0] == counts[1]
