import pytest
from django.db.models import Model

from characters.operations import attacks, play
from characters.operations.encounter import undo_move
from characters.queries.fights import venue_of
from rulesets.core import BadInput
from tests.tabletop import LiveTable, fields_of
from tests.world import build_of, client_for


@pytest.fixture
def table(db):
    table = LiveTable("eote")
    model = {"ship:yt-1300-light-freighter": 1}
    table.moth = table.active(model, kind="ship", name="Moth", unowned=True)
    for character, station in ((table.ansa, "pilot"), (table.brin, "gunner")):
        act(table, character, "station", station=station)
    return table


def act(table, character, action, **fields):
    return play.act(table.access_to(character), action, fields_of(fields))


def page(user, character, tab):
    return client_for(user).get(f"{character.get_absolute_url()}play/{tab}/").content.decode()


def test_a_ships_log_and_a_crewmates_tab_show_what_was_done_aboard_and_nothing_else(table):
    act(table, table.ansa, "crew", subject="punch-it")
    act(table, table.brin, "roll", kind="crew", subject="jamming", skill="computers", real="1f")
    gun = {"attacker": table.brin.pk, "weapon": "fire:gunnery:medium-laser-cannon", "real": "1s"}
    attacks.press(venue_of(table.access_to(table.brin)), "fight-attack", fields_of(gun))
    act(table, table.brin, "check", skill="xenology")
    act(table, table.brin, "rest")
    crew_tab = page(table.player, table.ansa, "ship").partition('id="crew-log"')[2]
    for log in (page(table.player, table.moth, "log"), crew_tab.partition("</section>")[0]):
        for words in ("Brin", "Punch It.", "Jamming", "Hit for 7"):
            assert words in log
        assert "Xenology" not in log and "rest healed" not in log


def test_a_crewmates_tab_goes_back_for_no_column_that_it_left_unread(table, monkeypatch):
    act(table, table.brin, "roll", kind="crew", subject="jamming", skill="computers", real="1f")
    gun = {"attacker": table.brin.pk, "weapon": "fire:gunnery:medium-laser-cannon", "real": "1s"}
    attacks.press(venue_of(table.access_to(table.brin)), "fight-attack", fields_of(gun))
    missed = []
    monkeypatch.setattr(Model, "refresh_from_db", lambda row, fields: missed.extend(fields))
    assert "Hit for 7" in page(table.player, table.ansa, "ship").partition('id="crew-log"')[2]
    assert missed == []


def test_a_crew_check_for_the_gm_only_stays_out_of_the_others_sight(table):
    check = {"kind": "crew", "subject": "scan-the-enemy", "skill": "perception", "gm_only": 1}
    act(table, table.brin, "roll", **check)
    assert "Scan the Enemy" in page(table.gm, table.moth, "log")
    assert "Scan the Enemy" not in page(table.player, table.moth, "log")


def test_the_tables_round_ends_evasion_and_undoing_the_round_brings_it_back(table):
    table.move("start")
    act(table, table.ansa, "crew", subject="punch-it")
    act(table, table.ansa, "crew", subject="evasive-maneuvers")
    with pytest.raises(BadInput, match="keeps time"):
        act(table, table.brin, "ship-round")
    table.move("next-round")
    assert build_of(table.moth).play["effects"] == []
    undo_move(table.gm_access, table.screen().stored.moves)
    assert [effect["kind"] for effect in build_of(table.moth).play["effects"]] == ["evading"]
