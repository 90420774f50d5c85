"""What a poll of the table sends and reads, and that the patches add up to the page."""

from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.models import Character
from characters.operations import campaigns, play, play_events
from characters.presenters import gm_screen
from characters.presenters.table_log import LOG_LENGTH
from tests.rulesets.fuzzer.table import press_at_random
from tests.tabletop import GAMES, LiveTable, fields_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def fight():
    table = LiveTable("d6")
    table.move("add-foe", kind="person", name="Guard", copies=3)
    table.move("start")
    return table


@pytest.fixture
def sheets_read(monkeypatch):
    names = []
    load_many = gm_screen.load_many

    def noting(characters):
        names.extend(one.name for one in characters)
        return load_many(characters)

    monkeypatch.setattr(gm_screen, "load_many", noting)
    return names


def on_sheet(table, character, action, **fields):
    return play.act(table.access_to(character), action, fields_of(fields)).event


def test_an_unchanged_poll_is_one_query_more_than_signing_in(fight):
    watcher = fight.watch(fight.player)
    with CaptureQueriesContext(connection) as made:
        assert watcher.poll().status_code == 204
    assert len(made) == 3  # the session, the user and the counters


def test_a_poll_answers_whenever_something_has_happened(fight):
    watcher = fight.watch(fight.player)
    for happening in (
        lambda: on_sheet(fight, fight.brin, "set", wound="wounded"),
        lambda: on_sheet(fight, fight.brin, "roll", code="2D"),
        lambda: fight.award(fight.brin, cp=2),
        lambda: fight.move("next-turn"),
        lambda: fight.move("set-up", numbers_shown=1),
        lambda: Character.objects.filter(pk=fight.brin.pk).update(visibility="private"),
        lambda: campaigns.set_role(fight.gm_access, fight.player.pk, "gm"),
    ):
        assert watcher.poll().status_code == 204
        happening()
        assert watcher.poll().status_code == 200
        assert watcher.differences() == []


def test_someone_who_has_left_learns_nothing_from_a_poll(fight):
    watcher = fight.watch(fight.player)
    campaigns.remove_member(fight.gm_access, fight.player.pk)
    assert watcher.poll().status_code == 404


def test_after_a_roll_only_its_line_is_sent_and_no_sheet_is_read(fight, sheets_read):
    for number in range(LOG_LENGTH):
        on_sheet(fight, fight.ansa, "roll", code="2D", label=f"Earlier {number}")
    watcher = fight.watch()
    sheets_read.clear()
    on_sheet(fight, fight.brin, "roll", code="2D", label="The latest")
    sent = watcher.poll().text
    assert "The latest" in sent
    assert not any(word in sent for word in ("Earlier", "Guard", "Ansa"))
    assert len(sent.encode()) < 6000
    assert sheets_read == []
    assert watcher.differences() == []


@pytest.mark.parametrize("game", GAMES)
def test_after_one_sheet_changes_only_it_is_read_and_only_its_row_is_sent(game, sheets_read):
    table = LiveTable(game)
    table.move("add-foe", kind=table.screen().kinds[0].key, name="Guard")
    table.move("start")
    watcher = table.watch()
    sheets_read.clear()
    table.award(table.brin, **{table.game.currencies[0].key: 1})
    sent = watcher.poll().text
    assert sheets_read == ["Brin"]
    assert [name for name in ("Ansa", "Brin", "Guard") if f"More for {name}" in sent] == ["Brin"]


def test_a_page_that_is_far_behind_gets_what_was_amended_undone_and_pushed_out(fight):
    on_sheet(fight, fight.ansa, "roll", code="2D", label="Oldest")
    raised = on_sheet(fight, fight.ansa, "roll", pool="skill:dodge", real=9).roll
    resisted = on_sheet(fight, fight.brin, "resist", damage=15, real=10)
    watcher = fight.watch(fight.fellow)
    on_sheet(fight, fight.ansa, "spend-cp", roll=raised.pk, real=3)
    play.undo_action(fight.access_to(fight.brin), resisted.pk)
    for _ in range(LOG_LENGTH - 2):
        on_sheet(fight, fight.brin, "roll", code="2D")
    assert "Oldest" not in watcher.text("log-list")
    assert "12" in watcher.text(f"log-{raised.pk.hex}").partition("Amended")[0]
    assert "Undone" in watcher.text(f"log-{resisted.roll.pk.hex}")
    assert watcher.differences() == []


def test_players_share_one_reading_of_the_log_and_each_sees_only_their_own_secrets(fight):
    gm, player, fellow = (fight.watch(user) for user in (fight.gm, fight.player, fight.fellow))
    on_sheet(fight, fight.ansa, "roll", code="2D", label="Sly", gm_only=1)
    on_sheet(fight, fight.brin, "roll", code="2D", label="Open")
    assert "Sly" in gm.text()
    assert "Sly" in player.text()
    with CaptureQueriesContext(connection) as made:
        sent = fellow.poll().text
    assert len(made) == 4  # those of an unchanged poll, and the campaign
    assert "Open" in sent
    assert "Sly" not in sent


def test_a_redraw_sends_everything_whatever_the_page_holds(fight):
    watcher = fight.watch()
    headers = {"HX-Request": "true", "X-Parts": watcher.page.parts}
    sent = watcher.client.get(fight.url, {"seen": ""}, headers=headers).text
    assert "Guard 3" in sent
    assert 'data-same="part"' not in sent


def test_an_open_dialog_is_sent_again_only_after_a_change(fight):
    watcher = fight.watch()
    seen = watcher.dialog("menu", who=1).context["stamp"]
    assert watcher.dialog("menu", who=1, seen=seen).status_code == 204
    fight.move("remove-foe", foe=1)
    assert "has left the table" in watcher.dialog("menu", who=1, seen=seen).text


@pytest.mark.any_database
@pytest.mark.parametrize("game", GAMES)
def test_patches_applied_in_turn_equal_a_fresh_page(game, monkeypatch):
    monkeypatch.setattr(play_events, "DICE", Random(0))
    random = Random(game)
    table = LiveTable(game)
    if table.game.has_ships:
        table.ship()
    table.npc("Warden")
    table.move("add-foe", kind=table.screen().kinds[0].key, copies=2)
    table.move("start")
    gm, player, sleeper = (table.watch(user) for user in (table.gm, table.player, table.fellow))
    for _ in range(20):
        press_at_random(random.choice([gm, gm, player]), random)
        for watcher in (gm, player):
            watcher.poll()
        assert random.choice([gm, player]).differences() == []
    sleeper.poll()
    assert sleeper.differences() == []
