"""Saved encounters: filling them, starting them, and what outlives what."""

import pytest

from characters import access
from characters.models import SavedEncounter
from characters.operations import adversaries, campaigns, characters, leaving, saved_encounters
from characters.operations.encounter import undo_move
from characters.queries.library import Library
from rulesets.core import BadInput
from tests.characters.exchange.archive.moving import exported, imported
from tests.characters.views.prepare.conftest import Preparing
from tests.prepared import adversary, encounter, guarded_dock
from tests.tabletop import GAMES
from tests.world import client_for

GUARDS = [("Dock Guard 1", False), ("Dock Guard 2", False)]


def lines(saved):
    saved.refresh_from_db()
    return [(squad.foe.name, squad.count, squad.hidden) for squad in saved.squads]


def ambush(table):
    guard = adversary(table)
    sarn = table.npc("Sarn")
    saved = encounter(table, (guard, 2, False), (sarn, 1, True), notes="The Hutt paid them.")
    return saved, sarn


def test_each_button_saves_all_that_was_typed(table):
    guard = adversary(table)
    table.send(table.at("campaign-prepare"), name="Dock Nine")
    saved = SavedEncounter.objects.get()
    url = table.at("saved-encounter", saved.pk)
    table.send(url, do="add", adversary=guard.pk, count="3", notes="Fog.")
    table.send(url, do="add", adversary=guard.pk, count="2", hidden="on")
    table.send(url, do="add", adversary=guard.pk)
    assert lines(saved) == [("Dock Guard", 4, False), ("Dock Guard", 2, True)]
    first, second = (squad.key for squad in saved.squads)
    table.send(url, remove=first, **{f"count-{first}": "", f"count-{second}": "5"})
    assert lines(saved) == [("Dock Guard", 5, True)] and saved.notes == "Fog."
    table.send(url, do="start", name="Dock Ten", **{f"hidden-{second}": "", f"count-{second}": "2"})
    assert table.stored.encounter.name == "Dock Ten" and table.enemies == GUARDS


def test_what_cannot_be_is_refused_and_the_notes_stay(table):
    saved, sarn = ambush(table)
    guard = table.gm.adversaries.get()
    url = table.at("saved-encounter", saved.pk)
    for typed, error in [
        ({"adversary": guard.pk, "count": "58"}, "That makes 61 enemies"),
        ({"adversary": sarn.pk}, "Sarn is in this encounter already"),
        ({"adversary": table.npc("Vex").pk, "count": "2"}, "There cannot be 2 of Vex"),
        ({"adversary": table.ansa.pk}, "valid choice"),
        ({}, "Choose an adversary"),
    ]:
        reply = table.send(url, do="add", notes="Long in the writing", **typed)
        assert error in reply.text and "Long in the writing" in reply.text
    assert lines(saved) == [("Dock Guard", 2, False), ("Sarn", 1, True)]


def test_two_gms_changes_to_one_encounter_both_stand(table):
    saved = guarded_dock(table)
    url = table.at("saved-encounter", saved.pk)
    co_gm = table.co_gm()
    old = table.form_at(url, co_gm)
    table.send(url, do="add", adversary=table.npc("Sarn").pk, hidden="on")
    co_gm.post(url, old | {"notes": "Fog."})
    assert lines(saved) == [("Dock Guard", 2, False), ("Sarn", 1, True)] and saved.notes == "Fog."


@pytest.mark.parametrize("game", GAMES)
def test_one_tap_starts_it_and_undo_takes_it_back_and_it_is_not_used_up(db, game):
    table = Preparing(game)
    saved, _ = ambush(table)
    for _ in range(2):
        table.start(saved)
        fight = table.stored.encounter
        assert (fight.name, fight.round) == ("Dock Nine", 1) and fight.order
        assert table.enemies == [*GUARDS, ("Sarn", True)]
        undo_move(table.gm_access, table.stored.moves)
        fight = table.stored.encounter
        assert (fight.name, fight.round, fight.foes) == ("", 0, [])


def test_a_second_tap_or_one_after_back_adds_nobody(table):
    saved = guarded_dock(table)
    for joining in ("", "", "1"):
        reply = table.start(saved, key="once", joining=joining)
    assert "You had already sent Dock Nine" in reply.text and table.enemies == GUARDS


def test_in_a_running_fight_it_is_reinforcements_but_never_by_surprise(db):
    table = Preparing("fate")
    saved = guarded_dock(table)
    assert "That fight has ended" in table.start(saved, joining="1").text
    table.start(saved)
    table.move("next-round")
    more = encounter(table, (table.gm.adversaries.get(), 1, False), name="The second wave")
    assert "A fight is under way by now" in table.start(more).text
    table.start(more, joining="1")
    fight = table.stored.encounter
    assert (fight.name, fight.round) == ("Dock Nine", 2)
    assert table.enemies == [*GUARDS, ("Dock Guard 3", False)]
    assert fight.foes[-1].id in [place.who for place in fight.order]


def test_with_every_enemy_hidden_they_wait_and_players_see_no_sign(table):
    table.start(encounter(table, (adversary(table), 1, True), name="The betrayal"))
    assert table.stored.encounter.round == 0 and table.enemies == [("Dock Guard", True)]
    for url in (table.url, table.ansa.get_absolute_url()):
        page = client_for(table.player).get(url).text
        assert "betrayal" not in page and "Dock Guard" not in page


def test_players_learn_of_no_notes_no_hidden_enemy_and_no_other_encounter(table):
    saved, _ = ambush(table)
    later = encounter(table, (adversary(table, "Assassin"), 1, True), name="The betrayal")
    table.start(saved)
    table.start(later, joining="1")
    player = client_for(table.player)
    for url in (table.url, table.campaign.get_absolute_url(), table.ansa.get_absolute_url()):
        page = player.get(url).text
        assert not [s for s in ("Hutt", "Sarn", "Assassin", "betrayal", "/prepare/") if s in page]
    for action in ("start-saved", "add-adversary"):
        sent = {"action": action, "encounter": later.pk, "joining": "1"}
        assert player.post(table.at("table-act"), sent).status_code == 403


def test_an_npc_that_has_gone_is_left_out_and_the_gm_is_told(table):
    saved, sarn = ambush(table)
    alone = encounter(table, (sarn, 1, False), name="The duel")
    characters.delete(table.access_to(sarn))
    assert "Sarn (no longer in play)" in table.client.get(table.at("campaign-prepare")).text
    assert "The duel has nobody to add" in table.start(alone).text
    assert "Left out, as no longer in play: Sarn." in table.start(saved).text
    assert table.enemies == GUARDS


def test_one_that_another_gm_has_deleted_starts_nothing(table):
    saved = guarded_dock(table)
    table.co_gm().post(table.at("delete-encounter", saved.pk))
    assert "That encounter has been deleted" in table.start(saved).text and not table.enemies


def test_an_npc_that_waits_unseen_is_revealed_and_not_doubled(table):
    sarn = table.npc("Sarn")
    table.move("add-npc", npc=sarn.pk, hidden=1)
    table.start(encounter(table, (sarn, 1, False)))
    assert table.enemies == [("Sarn", False)] and table.stored.encounter.round == 1


def test_an_edit_reaches_saved_encounters_but_not_the_table_and_a_deletion_neither(table):
    saved = guarded_dock(table)
    guard = table.gm.adversaries.get()
    table.start(saved)
    table.send(table.at("adversary", guard.pk), name="Gate Guard", dodge="5D")
    adversaries.delete(table.gm, guard.pk)
    assert lines(saved) == [("Gate Guard", 2, False)] and saved.squads[0].foe["dodge"] == 15
    assert table.enemies == GUARDS
    table.start(saved, table.co_gm(), joining="1")
    assert table.enemies == [*GUARDS, ("Gate Guard 1", False), ("Gate Guard 2", False)]


def test_a_former_gms_edits_no_longer_reach_the_campaign(table):
    saved = guarded_dock(table)
    guard = table.gm.adversaries.get()
    table.co_gm()
    campaigns.set_role(access.to_campaign(table.fellow, table.campaign.pk), table.gm.pk, "player")
    elsewhere = campaigns.create_campaign(table.gm, "Elsewhere", table.game.rules())
    adversaries.rewrite(elsewhere, guard.pk, guard.foe.model_copy(update={"name": "Spy"}), "0")
    assert lines(saved) == [("Dock Guard", 2, False)]


def test_the_table_takes_copies_from_the_library(table):
    guard = adversary(table)
    table.move("add-adversary", adversary=guard.pk, copies=2)
    stock = Library(table.gm_access).entries[-1].foe
    table.move("add-adversary", adversary=stock.id, hidden=1)
    assert table.enemies == [*GUARDS, (stock.name, True)]
    adversaries.delete(table.gm, guard.pk)
    with pytest.raises(BadInput, match="not in your library any more"):
        table.move("add-adversary", adversary=guard.pk)


def test_a_table_with_no_room_takes_none_of_them(table):
    table.move("add-foe", kind="person", copies=59)
    assert "There is room for 60" in table.start(guarded_dock(table)).text
    assert len(table.enemies) == 59 and not table.stored.encounter.round


def test_a_campaign_holds_only_so_many(table, monkeypatch):
    monkeypatch.setattr(saved_encounters, "MAX_ENCOUNTERS", 1)
    guarded_dock(table)
    assert "Delete one first" in table.send(table.at("campaign-prepare"), name="More").text


def test_it_travels_in_the_archive_with_its_npc_and_goes_with_its_campaign(table):
    saved, sarn = ambush(table)
    campaign = imported(table.outsider, exported(table.campaign))
    copy = campaign.saved_encounters.get()
    assert (copy.name, copy.notes, lines(copy)) == (saved.name, saved.notes, lines(saved))
    assert copy.squads[0].foe == saved.squads[0].foe
    assert copy.squads[1].foe.id == str(campaign.characters.get(name="Sarn").pk) != str(sarn.pk)
    leaving.delete_campaign(table.gm_access)
    assert SavedEncounter.objects.get() == copy and table.gm.adversaries.count() == 1


def test_an_archive_may_have_none_but_no_impossible_one(table):
    guarded_dock(table)
    for change, error in [
        ({"count": 61}, "room for 60"),
        ({"count": 0}, "cannot be 0"),
        ({"key": "a b"}, "key"),
        ({"foe": {"id": "", "name": "X", "kind": "dragon"}}, "does not have"),
        ({"foe": {"id": "", "name": "X", "kind": "person", "stats": {"dodge": 10**9}}}, "Dodge"),
    ]:
        document = exported(table.campaign)
        document["saved_encounters"][0]["lines"][0] |= change
        with pytest.raises(BadInput, match=error):
            imported(table.outsider, document)
    del document["saved_encounters"]
    assert not imported(table.outsider, document).saved_encounters.exists()
