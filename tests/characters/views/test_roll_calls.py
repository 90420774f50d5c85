"""A GM's call for a roll, at a D6 table. Tessa and Brak both roll 3D for Sneak."""

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters import access
from characters.models import RollCall
from characters.operations import campaigns, characters, play, roll_calls, sharing
from characters.presenters.roll_calls import cards_of
from characters.queries.fights import load_fight, venue_of
from characters.queries.roll_calls import open_calls
from rulesets.core import BadInput
from rulesets.core.homebrew import with_entries
from rulesets.core.play import Params
from tests.characters.exchange.archive.moving import revise
from tests.tabletop import GAMES, LiveTable, Loaded
from tests.world import World, client_for


class Calling(World):
    def __init__(self):
        super().__init__()
        self.tessa = self.active()
        self.brak = self.active(name="Brak", owner=self.fellow)
        self.table = f"{self.campaign.get_absolute_url()}table/"

    def call(self, key="", **fields):
        fields = {"skill": "skill:sneak", "difficulty": "11", **fields}
        return press(self, self.gm, roll_calls.MAKE, key, **fields).call

    def roll(self, call, character, user=None, key="", **fields):
        fields |= {"call": str(call.pk), "who": str(character.pk)}
        return press(self, user or character.owner, roll_calls.ROLL, key, **fields).event

    def card(self, user=None):
        (card,) = cards(self, user or self.gm)
        return card

    def lines(self, user=None):
        return {line.name: line for line in self.card(user).lines}

    def sheet(self, character, tab="play"):
        address = f"{character.get_absolute_url()}play/{tab}/"
        return client_for(character.owner).get(address).text


def press(world, user, name, key="", **fields):
    venue = venue_of(access.to_campaign(user, world.campaign.pk))
    return roll_calls.press(venue, name, Params(fields), key)


def cards(world, user):
    at = load_fight(venue_of(access.to_campaign(user, world.campaign.pk)))
    return cards_of(at, open_calls(world.campaign))


@pytest.fixture
def world(db):
    return Calling()


def test_a_call_goes_to_everyone_and_the_answers_gather_on_one_card(world):
    call = world.call(note="Quietly, now.")
    assert (world.card().tally, world.lines()["Brak"].pool.pool.shown) == (
        "0 of 2 have rolled",
        "3D",
    )
    world.roll(call, world.tessa, real="11")
    world.roll(call, world.brak, world.gm, real="10")
    assert world.card(world.player).tally == "2 of 2 have rolled"
    passed = {name: line.succeeded for name, line in world.lines(world.player).items()}
    assert passed == {"Tessa Vane": True, "Brak": False}
    assert "Quietly, now." in client_for(world.fellow).get(world.table).text


def test_each_sheet_answers_once_and_a_retry_is_the_same_roll(world):
    call = world.call(key="one")
    assert world.call(key="one") == call
    first = world.roll(call, world.tessa, key="two")
    assert world.roll(call, world.tessa, key="two") == first
    with pytest.raises(BadInput, match="already rolled"):
        world.roll(call, world.tessa, world.gm)
    assert world.tessa.rolls.count() == 1


def test_only_the_gm_calls_and_closes_and_a_player_rolls_only_their_own(world):
    call = world.call(who=[str(world.tessa.pk)])
    with pytest.raises(PermissionDenied):
        press(world, world.player, roll_calls.MAKE, skill="skill:sneak")
    with pytest.raises(PermissionDenied):
        press(world, world.player, roll_calls.CLOSE, call=str(call.pk))
    with pytest.raises(PermissionDenied):
        world.roll(call, world.tessa, world.fellow)
    with pytest.raises(BadInput, match="not for this character"):
        world.roll(call, world.brak)
    assert not world.lines(world.fellow)["Tessa Vane"].may_roll


def test_the_card_follows_a_point_spent_on_a_roll_and_its_undo(world):
    roll = world.roll(world.call(), world.tessa, real="10").roll
    tessa = world.access_to(world.tessa)
    spent = play.act(tessa, "spend-cp", Params({"roll": str(roll.pk)}), dice=Loaded(2)).event
    assert world.lines()["Tessa Vane"].succeeded
    play.undo_action(tessa, spent.pk)
    assert world.lines()["Tessa Vane"].succeeded is False


def test_a_roll_that_was_undone_is_asked_for_again(world):
    call = world.call()
    event = world.roll(call, world.tessa, real="10")
    event.undoable = True  # as it is in a game whose roll uses something up
    event.save()
    play.undo_action(world.access_to(world.tessa), event.pk)
    assert world.card().tally == "0 of 2 have rolled"
    world.roll(call, world.tessa, real="12")
    assert world.lines()["Tessa Vane"].succeeded


def test_a_call_outlasts_an_encounter_and_ends_when_the_gm_closes_it(world):
    gm = client_for(world.gm)
    call = world.call()
    gm.post(f"{world.table}act/", {"action": "start"})
    gm.post(f"{world.table}act/", {"action": "group", "name": world.game.encounter.closing})
    assert world.card().call == call
    gm.post(f"{world.table}act/", {"do": f"action=call-close&call={call.pk}"})
    assert cards(world, world.gm) == []
    with pytest.raises(BadInput, match="closed"):
        world.roll(call, world.tessa)


def test_the_dialog_sends_a_call_to_the_ticked_sheets_and_refuses_none(world):
    gm = client_for(world.gm)
    assert "Brak" in gm.get(f"{world.table}call/").text
    form = {"action": "call-make", "skill": "skill:con", "difficulty": "16"}
    refused = gm.post(f"{world.table}act/", form | {"who": [""]}, follow=True)
    assert "Choose at least one" in refused.text
    gm.post(f"{world.table}act/", form | {"who": ["", world.brak.pk]})
    assert (list(world.lines()), world.card().call.difficulty) == (["Brak"], 16)


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"skill": "skill:juggling"}, "not one of the choices"),
        ({"difficulty": "hard"}, "Difficulty"),
        ({"note": "x" * 301}, "300"),
        ({"who": ["nobody"]}, "not a player’s character"),
    ],
)
def test_a_call_that_makes_no_sense_is_refused(world, fields, why):
    with pytest.raises(BadInput, match=why):
        world.call(**fields)
    assert not RollCall.objects.exists()


def test_only_so_many_calls_are_open_at_once(world, monkeypatch):
    monkeypatch.setattr(roll_calls, "MAX_OPEN_CALLS", 1)
    call = world.call()
    with pytest.raises(BadInput, match="Close one first"):
        world.call()
    press(world, world.gm, roll_calls.CLOSE, call=str(call.pk))
    assert world.call() != call


def test_one_who_cannot_roll_the_skill_is_not_waited_for(world, monkeypatch):
    rules = type(world.game.rolls)
    called = rules.called

    def not_for_brak(self, scene, skill, difficulty):
        return None if scene.build.name == "Brak" else called(self, scene, skill, difficulty)

    monkeypatch.setattr(rules, "called", not_for_brak)
    with pytest.raises(BadInput, match="None of those"):
        world.call(who=[str(world.brak.pk)])
    world.call()
    assert (world.card().tally, world.lines()["Brak"].state) == ("0 of 1 have rolled", "unable")
    assert not world.fellow.notices.exists()


def test_those_who_have_gone_are_not_waited_for_and_their_answers_stay(world):
    world.roll(world.call(), world.tessa, real="11")
    campaigns.remove_member(world.gm_access, world.player.pk)
    characters.set_status(world.access_to(world.brak), "dead")
    lines = world.lines()
    assert (lines["Tessa Vane"].succeeded, lines["Brak"].state) == (True, "gone")
    assert world.card().tally == "1 of 1 has rolled"


def test_a_call_for_a_skill_that_the_rules_have_lost_says_so(world):
    skill = {"key": "house-podracing", "name": "Podracing", "attribute": "mechanical"}
    revise(world, lambda now: with_entries(now, [world.game.stock.parse("skill", skill)]))
    call = world.call(skill="skill:house-podracing")
    revise(world, lambda now: world.game.rules())
    assert (world.card().call.skill_name, world.lines()["Brak"].state) == ("Podracing", "unable")
    with pytest.raises(BadInput, match="cannot roll Podracing"):
        world.roll(call, world.brak)


def test_the_others_learn_neither_a_private_sheets_pool_nor_a_secret_roll(world):
    sharing.set_visibility(world.access_to(world.tessa), "private")
    call = world.call()
    assert world.lines(world.fellow)["Tessa Vane"].pool is None
    roll = world.roll(call, world.tessa, gm_only="1").roll
    seen = world.lines(world.fellow)["Tessa Vane"]
    assert (seen.state, seen.roll, seen.succeeded) == ("rolled", None, None)
    assert world.lines(world.player)["Tessa Vane"].roll == world.lines()["Tessa Vane"].roll == roll


def test_a_gm_only_call_shows_a_player_no_more_than_their_own_part(world):
    call = world.call(gm_only="1", who=[str(world.tessa.pk)])
    assert cards(world, world.fellow) == []
    with pytest.raises(BadInput, match="no such call"):
        world.roll(call, world.brak)
    assert world.roll(call, world.tessa, world.gm).roll.gm_only
    card = world.card(world.player)
    assert (card.tally, card.lines[0].roll) == ("For the GM only", None)


def test_a_player_who_is_away_finds_the_call_until_it_is_answered_or_closed(world):
    overview = world.campaign.get_absolute_url()
    player = client_for(world.player)
    seen = player.get(overview).context["stamp"]
    call = world.call()
    link = f"{world.tessa.get_absolute_url()}#call-{call.pk}"
    assert link in player.get(overview, {"seen": seen}).text
    assert link in player.get("/inbox/").text
    world.roll(call, world.tessa)
    assert link not in player.get(overview).text
    assert (world.player.notices.count(), world.fellow.notices.count()) == (0, 1)
    press(world, world.gm, roll_calls.CLOSE, call=str(call.pk))
    assert not world.fellow.notices.exists()


def test_a_call_is_mailed_only_when_the_gm_asks(world, settings, mailoutbox):
    settings.EMAIL_ENABLED = True
    world.player.email = "player@example.org"
    world.player.wants_email = True
    world.player.email_confirmed = True
    world.player.save()
    gm = client_for(world.gm)
    form = {"action": "call-make", "skill": "skill:con"}
    gm.post(f"{world.table}act/", form)
    gm.post(f"{world.table}act/", form | {"mail": "1"})
    (letter,) = mailoutbox
    assert "The GM calls for Con from Tessa Vane" in letter.subject


def test_a_sheet_shows_the_call_on_every_tab_until_it_has_rolled(world):
    call = world.call()
    world.roll(call, world.brak)
    for tab in ("play", "gear", "log"):
        page = world.sheet(world.tessa, tab)
        assert "The GM calls for Sneak" in page
        assert "1 of 2 has rolled" in page
    reply = client_for(world.player).post(
        f"{world.tessa.get_absolute_url()}play/gear/act/",
        {"do": f"action=call-roll&call={call.pk}&who={world.tessa.pk}", "real": "14"},
        headers={"HX-Request": "true"},
    )
    assert (reply["X-Rolled"], world.lines()["Tessa Vane"].succeeded) == ("1", True)
    assert 'id="sheet"' in reply.text
    assert "The GM calls for Sneak" not in reply.text


def test_an_open_call_adds_no_query_to_an_unchanged_poll(world):
    player = client_for(world.player)

    def queries():
        counts = []
        for page in (world.table, world.tessa.get_absolute_url()):
            seen = player.get(page).context["stamp"]
            with CaptureQueriesContext(connection) as made:
                assert player.get(page, {"seen": seen}).status_code == 204
            counts.append([query for query in made if "rollcall" in query["sql"]])
        return counts

    world.call()
    assert queries() == [[], []]


@pytest.mark.parametrize("game", GAMES)
def test_every_game_takes_a_call_and_judges_its_answers(db, game):
    table = LiveTable(game)
    skill = next(iter(table.game.encounter.skills(table.game.rules())))
    call = press(table, table.gm, roll_calls.MAKE, skill=skill).call
    assert "The GM calls for" in client_for(table.player).get(table.ansa.get_absolute_url()).text
    who = str(table.ansa.pk)
    roll = press(table, table.player, roll_calls.ROLL, call=str(call.pk), who=who).event.roll
    ((ansa, brin),) = (card.lines for card in cards(table, table.gm))
    assert (ansa.roll, ansa.succeeded in (True, False), brin.state) == (roll, True, "waiting")
    assert client_for(table.gm).get(table.url).status_code == 200
