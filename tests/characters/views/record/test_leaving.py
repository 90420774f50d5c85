"""A campaign's past stays put when people leave, and their characters lose nothing."""

import re
from contextlib import suppress
from datetime import date
from random import Random

import pytest
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils import timezone

from characters import access
from characters.exchange.character_file import as_bytes, export_character
from characters.maintenance.upgrades import finish_upgrade
from characters.models import Character, GameSession, LedgerEntry, Roll
from characters.operations import (
    account_deletion,
    campaigns,
    characters,
    game_sessions,
    ledger,
    play,
    requests,
    sharing,
    undoing,
)
from characters.operations.character_import import import_character
from characters.presenters.points_chart import Standing
from characters.queries.audit import audit
from characters.queries.game_sessions import Award, SessionReport, Share, grid_of, report_of
from rulesets.core import BadInput
from rulesets.core.file import read_character
from rulesets.core.play import Params
from tests.characters.exchange.archive.moving import crowd, exported, imported, without_ids
from tests.characters.views.record.pages import points, text, untouched, url, veterans
from tests.world import World, build_of, client_for

DAY = date(2026, 3, 14)


def evening(world, party, amount=10):
    named = world.game.named_awards
    award = Award(name="significant") if named else Award({world.game.currencies[0].key: amount})
    shares = {character.pk: Share(True, award) for character in party}
    return game_sessions.record(world.gm_access, SessionReport(DAY, "The Run", shares=shares))


def remove(world):
    campaigns.remove_member(world.gm_access, world.player.pk)


def come_back(world, character):
    campaign_access = campaigns.join(world.player, campaigns.invite(world.gm_access))
    return requests.bring(world.access_to(character, world.player), campaign_access)


def earned(world):
    return client_for(world.gm).get(url(world, "campaign-timeline")).context["points"].now.earned


def record_pages(world):
    """Every page of the record as the GM and a fellow player read it, and the archive."""
    names = ("campaign", "campaign-timeline", "campaign-sessions", "campaign-table")
    paths = [url(world, name) for name in (*names, "campaign-characters", "attendance-export")]
    paths += [url(world, "game-session", one.pk) for one in world.campaign.game_sessions.all()]
    paths += [roll.get_absolute_url() for roll in world.campaign.roll_set.all()]
    for one in world.campaign.characters.exclude(status="draft").filter(deleted_at=None):
        paths += [reverse("history", args=[one.pk]), reverse("tab", args=[one.pk, "log"])]
    pages = {"archive": str(exported(world.campaign))}
    for user in (world.gm, world.fellow):
        client = client_for(user)
        for path in paths:
            page = client.get(path).text.rpartition("<main")[2]
            changing = r'name="(csrfmiddlewaretoken|key)" value="\w+"|\d+\Wminutes? ago|just now'
            pages[user.username, path] = re.sub(changing, "", page)
    return pages


def meddle(world, mine, dice):
    """One thing that a player can do with a character of their own, outside any campaign."""
    character = dice.choice(mine)
    character_access = world.access_to(character, world.player)
    old_roll = dice.choice(list(Roll.objects.order_by("created_at", "character__left_at")) or [0])
    sequence = dice.randrange(character.entries.count())
    elsewhere = World(world.game.key)
    deeds = [
        lambda: undoing.undo(character_access, sequence),
        lambda: undoing.undo(character_access, character.entries.count() - 1),
        lambda: ledger.award(character_access, {world.game.currencies[0].key: 1}),
        lambda: characters.describe(
            character_access, f"Renamed {dice.random()}", "New story", "New secret"
        ),
        lambda: characters.set_status(character_access, dice.choice(["dead", "retired", "active"])),
        lambda: characters.delete(character_access),
        lambda: characters.restore(character_access),
        lambda: sharing.set_visibility(character_access, "private"),
        lambda: play.act(character_access, "roll", Params({"pool": "skill:dodge"}), dice=dice),
        lambda: play.act(
            character_access, "spend-cp", Params({"roll": str(getattr(old_roll, "pk", ""))})
        ),
        lambda: play.undo_action(
            character_access, character.events.values_list("pk", flat=True).last() or 0
        ),
        lambda: elsewhere.approve(
            requests.bring(
                character_access, access.to_campaign(world.player, elsewhere.campaign.pk)
            )
        ),
    ]
    with suppress(BadInput, PermissionDenied):
        dice.choice(deeds)()


@pytest.mark.parametrize("seed", range(4))
def test_nothing_a_departed_player_does_changes_any_page_of_the_record(world, seed):
    mine = crowd(world)
    dice = Random(seed)
    remove(world)
    before = record_pages(world)
    for _ in range(25):
        meddle(world, mine, dice)
    assert record_pages(world) == before
    assert audit()[1] == []


def test_that_holds_in_every_game(any_world):
    world = any_world
    dice = Random(7)
    party = veterans(world, world.player, world.fellow)
    evening(world, party)
    remove(world)
    before = record_pages(world)
    undoing.undo(world.access_to(party[0]), 1)
    for _ in range(10):
        meddle(world, party[:1], dice)
    assert record_pages(world) == before


def test_deleting_their_account_takes_only_the_players_own_name_from_the_record(world):
    world.player.username = "Xanthippe"
    world.player.save()
    crowd(world)
    remove(world)
    before = record_pages(world)
    account_deletion.delete_account(world.player)
    erased = {where: page.replace("Xanthippe", "A former player") for where, page in before.items()}
    assert record_pages(world) == erased
    assert not Character.objects.filter(campaign=None).exists()


def test_the_timeline_and_the_session_keep_a_removed_players_entries(world):
    tessa = world.active()
    brak = world.active(name="Brak", owner=world.fellow)
    session = evening(world, [tessa, brak], 6)
    remove(world)
    assert earned(world) == 2 * (5 + 6)
    assert "Tessa Vane" in text(world.fellow, url(world, "game-session", session.pk))
    assert [column.played for column in grid_of(world.gm_access).columns] == [2]


def test_a_character_leaves_with_its_whole_history(world):
    tessa, ship = crowd(world)
    requests.withdraw(world.access_to(tessa), tessa.requests.get(status="pending").pk)
    files = [export_character(one, secrets=True) for one in (tessa, ship)]
    remove(world)
    for character, before in zip((tessa, ship), files, strict=True):
        character.refresh_from_db()
        assert character.campaign is None
        assert export_character(character, secrets=True) == before
    assert "The Run" in text(world.player, reverse("history", args=[tessa.pk]))
    assert "Dodge" in text(world.player, reverse("tab", args=[tessa.pk, "log"]))
    assert "Dodge" in text(world.player, world.campaign.roll_set.get().get_absolute_url())
    assert "I am a spy" not in str(exported(world.campaign))


def test_what_was_paid_for_the_partys_ship_stays_paid_on_both_sides(world):
    pilot = world.active()
    ship = world.active({"ship:yt-1300": 1}, kind="ship", unowned=True)
    world.award(pilot, bonus=True, credits=50_000)
    character_access = world.access_to(ship, world.player)
    bought = world.approve(
        requests.request_advance(character_access, {"improvement:hull": 1}, payer=pilot)
    )
    purse = build_of(pilot).balances["credits"]
    remove(world)
    said = undoing.undo_and_report(world.access_to(ship), bought.entry.sequence).message()
    assert "back to this campaign's record of Tessa Vane" in said and "does not change" in said
    assert build_of(pilot).balances["credits"] == purse < 50_000
    pilot.refresh_from_db()
    twin = import_character(world.outsider, read_character(as_bytes(export_character(pilot))))
    assert build_of(twin).balances["credits"] == purse
    assert audit()[1] == []


def test_a_session_can_be_corrected_and_deleted_whoever_has_died_left_or_been_deleted(world):
    gone = world.active()
    dead, deleted = (world.active(name=name, owner=world.fellow) for name in ("Dead", "Deleted"))
    session = evening(world, [gone, dead, deleted])
    characters.set_status(world.access_to(dead), "dead")
    characters.delete(world.access_to(deleted))
    remove(world)
    path = url(world, "edit-game-session", session.pk)
    opened = untouched(world.gm, path)
    client_for(world.gm).post(path, opened | {name: 8 for name in opened if name.endswith("-cp")})
    assert [share.award.amounts for share in report_of(session).shares.values()] == [{"cp": 8}] * 3
    assert [points(one) for one in (gone, dead, deleted)] == [15, 13, 13]
    game_sessions.delete(world.gm_access, session.pk)
    assert [points(one) for one in (gone, dead, deleted)] == [15, 5, 5]
    assert not GameSession.objects.exists() and audit()[1] == []


def test_a_corrected_award_is_still_undone_as_one_after_leaving(world):
    tessa = world.active()
    session = evening(world, [tessa])
    corrected = SessionReport(DAY, "The Run", shares={tessa.pk: Share(True, Award({"cp": 8}))})
    game_sessions.correct(world.gm_access, session.pk, corrected, report_of(session).stamp)
    remove(world)
    undoing.undo(world.access_to(tessa), 1)
    assert points(tessa) == 5


def test_a_stand_in_is_only_to_be_read(world):
    world.active()
    remove(world)
    stand_in = world.campaign.characters.get()
    gm = client_for(world.gm)
    assert "Departed" in gm.get(stand_in.get_absolute_url()).text
    for name in ("status", "delete", "copy", "manage", "sharing"):
        assert gm.post(reverse(name, args=[stand_in.pk]), {"status": "active"}).status_code == 403
    with pytest.raises(BadInput):
        characters.set_claim_link(world.access_to(stand_in), wanted=True)
    assert client_for(world.player).get(stand_in.get_absolute_url()).status_code == 404


def test_a_character_that_comes_back_takes_its_place_in_the_record_again(world):
    tessa, _ = crowd(world)
    party_ship = world.active({"ship:yt-1300": 1}, kind="ship", unowned=True)
    hull = {"improvement:hull": 1}
    world.approve(
        requests.request_advance(world.access_to(party_ship, world.player), hull, payer=tessa)
    )
    purse = build_of(tessa).balances["credits"]
    total = earned(world)
    entries = tessa.entries.count()
    rolls = list(tessa.rolls.all())
    remove(world)
    ledger.award(world.access_to(tessa), {"cp": 2})
    characters.describe(world.access_to(tessa), "Tess", "", "")
    world.approve(come_back(world, tessa))
    tessa.refresh_from_db()
    assert not tessa.stand_ins.exists() and tessa.campaign == world.campaign
    assert (tessa.entries.count(), list(tessa.rolls.all())) == (entries + 1, rolls)
    assert (points(tessa), build_of(tessa).balances["credits"]) == (12 + 2, purse)
    assert earned(world) == total and audit()[1] == []
    session = GameSession.objects.get()
    assert report_of(session).shares[tessa.pk] == Share(True, Award({"cp": 10}))
    page = text(world.gm, url(world, "game-session", session.pk))
    assert "Tessa Vane <span" in " ".join(page.split())


def test_one_that_undid_its_past_while_away_comes_back_beside_its_record(world):
    tessa = world.active()
    session = evening(world, [tessa])
    characters.set_status(world.access_to(tessa, world.gm), "dead")
    remove(world)
    characters.set_status(world.access_to(tessa), "active")
    undoing.undo(world.access_to(tessa), 1)
    asked = come_back(world, tessa)
    card = text(world.gm, asked.get_absolute_url())
    assert "was dead when it left" in card and "has since changed" in card
    assert "Brought in as it stands" in card and "Rules check passed" not in card
    assert "While away: Undo of entry 1, -10 CP." in card
    world.approve(asked)
    assert [share.award.amounts for share in report_of(session).shares.values()] == [{"cp": 10}]
    chart = client_for(world.gm).get(url(world, "campaign-timeline")).context["points"]
    assert chart.each == [(tessa, Standing(earned=15, elsewhere=-10))] and chart.now.left == 5
    assert points(tessa) == 5 and audit()[1] == []
    before = exported(world.campaign)
    assert without_ids(exported(imported(world.outsider, before))) == without_ids(before)


def test_the_archive_carries_those_who_left_their_old_names_and_who_rolled(world):
    tessa, _ = crowd(world)
    characters.describe(world.access_to(tessa), "Tess", "", "")
    remove(world)
    before = exported(world.campaign)
    twin = imported(world.outsider, before)
    assert without_ids(exported(twin)) == without_ids(before)
    page = text(
        world.outsider, reverse("game-session", args=[twin.pk, twin.game_sessions.get().pk])
    )
    assert "Tessa Vane" in page and "10 CP" in page
    assert str(twin.roll_set.get().actor) == "player"
    assert not twin.characters.get(name="Tess").awaits_player


def leave_as_the_first_release_did(world):
    world.campaign.refresh_from_db()
    world.player.requests.filter(status="pending").update(status="withdrawn")
    world.player.characters.update(campaign=None, own_rules=world.campaign.rules)
    world.player.memberships.filter(campaign=world.campaign).update(left_at=timezone.now())


def test_an_upgrade_gives_a_campaign_back_the_past_that_left_with_a_player(world):
    tessa, ship = crowd(world)
    total = earned(world)
    old_roll = Roll.objects.get()
    leave_as_the_first_release_did(world)
    character_access = world.access_to(tessa)
    undoing.undo(character_access, tessa.entries.get(kind="advance", reversal=None).sequence)
    undoing.undo(character_access, ledger.award(character_access, {"cp": 4}).sequence)
    ledger.award(character_access, {"cp": 7})
    play.act(character_access, "spend-cp", Params({"roll": str(old_roll.pk)}))
    elsewhere = World()
    elsewhere.approve(
        requests.bring(character_access, access.to_campaign(world.player, elsewhere.campaign.pk))
    )
    evening(elsewhere, [tessa], 3)
    leave_as_the_first_release_did(elsewhere)
    files = [export_character(Character.objects.get(pk=one.pk)) for one in (tessa, ship)]

    for _ in range(2):
        finish_upgrade()
        assert earned(world) == total
        assert points(world.campaign.characters.get(name="Tessa Vane")) == 12
        assert points(elsewhere.campaign.characters.get(name="Tessa Vane")) == 12 + 3 + 7 - 1 + 3
    assert [export_character(Character.objects.get(pk=one.pk)) for one in (tessa, ship)] == files
    assert not LedgerEntry.objects.filter(character__campaign=None).exclude(campaign=None).exists()
    assert audit()[1] == []


def test_an_upgrade_gives_a_removed_player_a_link_that_works(world):
    world.player.memberships.update(left_at=timezone.now(), removed=True)
    finish_upgrade()
    shown = client_for(world.gm).get(url(world, "campaign-people")).context["link"].url
    assert client_for(world.player).post(shown).url == world.campaign.get_absolute_url()


def test_a_negative_award_from_the_first_release_is_pointed_out_and_blocks_nothing(world):
    tessa = world.active()
    session = evening(world, [tessa], -2)
    assert "set it to 0" in text(world.gm, url(world, "game-session", session.pk))
    path = url(world, "edit-game-session", session.pk)
    client_for(world.gm).post(path, untouched(world.gm, path) | {"recap": "We ran."})
    assert GameSession.objects.get().recap == "We ran."
    client_for(world.gm).post(path, untouched(world.gm, path) | {f"{tessa.pk}-cp": "0"})
    assert points(tessa) == 5
