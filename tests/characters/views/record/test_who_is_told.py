"""Who hears of what, and who may not read what."""

import json
import zipfile
from datetime import UTC, date, datetime, timedelta
from io import BytesIO
from unittest.mock import patch

import pytest
from django.urls import reverse
from django.utils import timezone

from characters import access
from characters.exchange.archive.file import read_archive
from characters.models import Campaign, Character, Homebrew, JournalEntry, SecretNote
from characters.operations import (
    account_deletion,
    approvals,
    campaigns,
    characters,
    game_sessions,
    ledger,
    play,
    requests,
    sharing,
)
from characters.presenters.approval_queue import waiting_count
from characters.queries.audit import audit
from characters.queries.game_sessions import Award, SessionReport, Share
from rulesets.core import BadInput
from rulesets.core.play import Params
from tests.characters.exchange.archive.moving import crowd
from tests.characters.views.record.pages import points, text, untouched, url
from tests.world import api_client, build_of, client_for

INBOX = "/inbox/"
NOTE = "I mean to betray them"


def evening(world, party, day=date(2026, 3, 14), title="The Run"):
    shares = {character.pk: Share(True, Award({"cp": 10})) for character in party}
    return game_sessions.record(world.gm_access, SessionReport(day, title, shares=shares))


def test_a_removed_player_is_told_and_the_link_on_show_lets_them_back(world):
    campaigns.remove_member(world.gm_access, world.player.pk)
    assert waiting_count(world.player) == 1
    assert "gm removed you from Ashes of Karrow Reach" in text(world.player, INBOX)
    with pytest.raises(BadInput, match="new link"):
        campaigns.join(world.player, world.invitation)
    shown = client_for(world.gm).get(url(world, "campaign-people")).context["link"].url
    assert client_for(world.player).post(shown).url == world.campaign.get_absolute_url()
    assert campaigns.join(world.outsider, world.invitation).role == "player"


def test_clearing_the_news_leaves_what_came_after_the_page_was_drawn(world):
    campaigns.remove_member(access.to_campaign(world.player, world.campaign.pk), world.player.pk)
    seen = world.gm.notices.get()
    campaigns.remove_member(access.to_campaign(world.fellow, world.campaign.pk), world.fellow.pk)
    client_for(world.gm).post(reverse("inbox-dismiss"), {"up_to": seen.pk})
    assert [notice.text for notice in world.gm.notices.all()] == [
        "fellow left Ashes of Karrow Reach."
    ]


def test_a_player_hears_of_a_death_and_its_withdrawn_request_and_cannot_reverse_it(world):
    tessa = world.active()
    world.ask(tessa, {"skill:dodge": "0D+1"})
    characters.set_status(world.access_to(tessa, world.gm), "dead")
    inbox = text(world.player, INBOX)
    assert "Tessa Vane was marked dead by gm." in inbox and "Withdrawn" in inbox
    for status in ("active", "retired"):
        with pytest.raises(BadInput, match="only a GM"):
            characters.set_status(world.access_to(tessa), status)
    assert "Return to play" not in text(world.player, reverse("manage", args=[tessa.pk]))


def test_the_gms_hear_what_a_player_does_to_a_character_in_play(world):
    tessa = world.active()
    for _ in range(2):
        characters.set_status(world.access_to(tessa), "retired")
    characters.delete(world.access_to(tessa))
    characters.delete(world.access_to(world.draft()))
    assert [notice.text for notice in world.gm.notices.order_by("pk")] == [
        "Tessa Vane was retired by player.",
        "Tessa Vane was deleted by player. It can be restored.",
    ]
    assert not world.player.notices.exists() and not world.fellow.notices.exists()


def test_a_deleted_character_stays_in_past_sessions_under_the_name_of_the_day(world):
    tessa = world.active()
    session = evening(world, [tessa])
    characters.describe(world.access_to(tessa), "Somebody Else", "", "")
    characters.delete(world.access_to(tessa))
    for path in (url(world, "game-session", session.pk), url(world, "campaign-timeline")):
        assert "Tessa Vane" in text(world.fellow, path)
    assert "1 at the table" in text(world.fellow, url(world, "campaign-sessions"))
    assert f"{tessa.pk}-came" not in untouched(world.gm, url(world, "new-game-session"))


def test_a_player_cannot_rework_the_rolls_of_a_session_that_has_been_recorded(world):
    tessa = world.active()
    roll = play.act(world.access_to(tessa), "roll", Params({"pool": "skill:dodge"})).event.roll
    spend = Params({"roll": str(roll.pk)})
    spent = play.act(world.access_to(tessa), "spend-cp", spend).event
    evening(world, [tessa])
    with pytest.raises(BadInput, match="only a GM"):
        play.act(world.access_to(tessa), "spend-cp", spend)
    with pytest.raises(BadInput):
        play.undo_action(world.access_to(tessa), spent.pk)
    play.act(world.access_to(tessa, world.gm), "spend-cp", spend)
    assert points(tessa) == 5 - 1 + 10 - 1


def test_a_private_sheet_still_counts_as_at_the_table(world):
    tessa = world.active()
    sharing.set_visibility(world.access_to(tessa), "private")
    evening(world, [tessa])
    page = text(world.fellow, url(world, "campaign-sessions"))
    assert "1 at the table" in page and "A private sheet" in page and "Tessa" not in page


def test_a_correction_below_nothing_is_refused(world):
    tessa = world.active()
    session = evening(world, [tessa])
    path = url(world, "edit-game-session", session.pk)
    reply = client_for(world.gm).post(path, untouched(world.gm, path) | {f"{tessa.pk}-cp": "-2"})
    assert reply.context["form"].errors and points(tessa) == 15


def test_a_session_recorded_a_day_late_stands_right_above_its_awards(world):
    tessa = world.active()
    world.award(tessa, bonus=True, cp=1)
    evening(world, [tessa], timezone.localdate() - timedelta(days=1))
    world.buy(tessa, {"skill:dodge": "0D+1"})
    events = client_for(world.gm).get(url(world, "campaign-timeline")).context["events"]
    titles = [played.name if played else row.title for played, row in events]
    assert titles == ["Advance", "The Run", "Award", "Bonus award", "Created"]


@pytest.mark.parametrize(
    ("zone", "day"), [("America/New_York", 14), ("Asia/Calcutta", 15), ("../nowhere", 15)]
)
def test_a_session_is_dated_by_the_viewers_clock(world, zone, day):
    gm = client_for(world.gm)
    gm.cookies["zone"] = zone
    half_past_nine_in_new_york = datetime(2026, 3, 15, 1, 30, tzinfo=UTC)
    with patch("django.utils.timezone.now", return_value=half_past_nine_in_new_york):
        assert f'value="2026-03-{day}"' in gm.get(url(world, "new-game-session")).text


def readings(world, user, character, request):
    """Everywhere that a note might show."""
    pages = [url(world, "campaign"), url(world, "campaign-timeline"), request.get_absolute_url()]
    pages += [reverse(name, args=[character.pk]) for name in ("history", "export-json")]
    pages += [reverse("tab", args=[request.payer_id, "gear"])]
    calls = [reverse(f"api:{name}", args=[character.pk]) for name in ("ledger", "file")]
    calls += [reverse("api:request", args=[request.pk])]
    client = client_for(user)
    program = api_client(user)
    return [client.get(path).text for path in pages] + [program.get(path).text for path in calls]


@pytest.mark.parametrize("for_ship", [False, True])
def test_a_note_for_the_gm_is_for_the_gm(world, for_ship):
    tessa = bought_for = world.active()
    wish = world.ranks({"skill:dodge": "0D+1"})
    if for_ship:
        bought_for = world.active({"ship:yt-1300": 1}, kind="ship", unowned=True)
        wish = {"improvement:hull": 1}
        world.award(tessa, bonus=True, credits=50_000)
    character_access = world.access_to(bought_for, world.player)
    asked = world.approve(requests.request_advance(character_access, wish, payer=tessa, note=NOTE))
    assert not any(NOTE in page for page in readings(world, world.fellow, bought_for, asked))
    for reader in (world.gm, world.player):
        assert NOTE in text(reader, reverse("history", args=[bought_for.pk]))
        assert NOTE in text(reader, asked.get_absolute_url())


def test_a_note_does_not_pass_to_the_characters_next_player(world):
    tessa = world.active()
    asked = world.approve(world.ask(tessa, {"skill:dodge": "0D+1"}, note=NOTE))
    account_deletion.delete_account(world.player)
    Character.objects.update(owner=world.fellow)
    assert not any(NOTE in page for page in readings(world, world.fellow, tessa, asked))
    assert NOTE in text(world.gm, reverse("history", args=[tessa.pk]))


def test_a_deleted_campaign_leaves_its_players_their_characters_and_nothing_else(world):
    tessa, ship = crowd(world)
    world.active(kind="npc", name="The Hutt", unowned=True, as_is=True)
    campaigns.remove_member(world.gm_access, world.fellow.pk)
    ranks = build_of(tessa).traits
    path = url(world, "delete-campaign")
    gm = client_for(world.gm)
    assert "The Hutt" in gm.get(path).text
    assert "Nothing was deleted" in gm.post(path, {"confirmation": "Ashes"}).text
    gm.post(path, {"confirmation": "ashes of karrow reach "})
    assert not Campaign.objects.exists() and not JournalEntry.objects.exists()
    assert not Character.objects.filter(owner=None).exists()
    assert (build_of(tessa).traits, points(tessa)) == (ranks, 12)
    assert "gm deleted the campaign" in text(world.player, INBOX)
    for character in (tessa, ship):
        assert text(world.player, reverse("history", args=[character.pk]))
    assert audit()[1] == []


def test_an_account_takes_its_one_person_campaign_with_it(world):
    tessa, _ = crowd(world)
    npc = world.active(kind="npc", unowned=True, as_is=True)
    characters.describe(world.access_to(npc), "The Hutt", "", "He is a droid.")
    sharing.set_link(world.access_to(npc), wanted=True)
    link = reverse("shared-sheet", args=[Character.objects.get(pk=npc.pk).share_token])
    for user in (world.player, world.fellow):
        campaigns.remove_member(world.gm_access, user.pk)
    account_deletion.delete_account(world.gm)
    assert client_for(None).get(link).status_code == 404
    assert not Campaign.objects.exists() and not JournalEntry.objects.exists()
    assert list(SecretNote.objects.values_list("text", flat=True)) == ["I am a spy"]
    assert points(tessa) == 12 and Homebrew.objects.count() == 1


def test_an_accounts_export_holds_the_campaigns_that_it_runs(world):
    crowd(world)

    def files(user):
        return zipfile.ZipFile(BytesIO(client_for(user).get(reverse("account-export")).content))

    export = files(world.gm)
    (name,) = (name for name in export.namelist() if name.startswith("campaigns/"))
    assert read_archive(export.read(name)).journal[0].body == "A trap."
    assert json.loads(export.read("account.json"))["name"] == "gm"
    assert not any(name.startswith("campaigns/") for name in files(world.player).namelist())


def test_a_player_hears_of_an_undo_in_place_of_its_approval(world):
    tessa = world.active()
    bought = world.buy(tessa, {"skill:dodge": "0D+1"})
    path = reverse("undo", args=[tessa.pk, bought.sequence])
    text(world.gm, path)
    assert not world.player.notices.exists()
    client_for(world.gm).post(path)
    assert "gm undid entry 1 of Tessa Vane. 3 CP came back" in text(world.player, INBOX)
    assert "Dodge to" not in text(world.player, INBOX)


def test_sending_a_draft_again_clears_its_refusal(world):
    character_access = world.access_to(world.draft())
    approvals.decline(world.gm_access, requests.submit_draft(character_access).pk, "Not yet.")
    world.approve(requests.submit_draft(character_access))
    assert "Declined" not in text(world.player, character_access.character.get_absolute_url())


def test_the_undo_page_names_a_waiting_request_whose_price_it_moves(world):
    tessa = world.active()
    world.award(tessa, cp=100)
    granted = ledger.grant(
        world.access_to(tessa, world.gm), {"attribute:dexterity": 12}, reason="Gift"
    )
    world.ask(tessa, {"skill:dodge": "0D+1"})
    page = text(world.gm, reverse("undo", args=[tessa.pk, granted.sequence]))
    assert "The waiting request for Dodge will go back" in page and "It is now 3 CP" in page
