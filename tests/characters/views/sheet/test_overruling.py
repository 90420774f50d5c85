"""A rule refuses a press, and the GM overrules it, in the small game of tests/skirmish.py."""

import re
from html import unescape
from uuid import uuid4

import pytest
from django.urls import reverse

from characters.models import Campaign, LoggedAttack, Notice, Roll
from characters.models.encounter import appeals_in
from characters.operations import appeals, play
from rulesets.core.play import Params
from tests.characters.exchange.archive.moving import exported
from tests.characters.operations.attacks.brawl import Brawl
from tests.characters.operations.test_races import race, refused
from tests.characters.views.sheet.phone import Phone, words_of
from tests.world import client_for

BUTTON = re.compile(r'<button[^>]*name="do"\s+value="([^"]*)"[^>]*>\s*([^<]*?)\s*<')


def button(reply, words):
    (sent,) = [unescape(value) for value, label in BUTTON.findall(reply.text) if label == words]
    return sent


def tap(phone, reply, words, **more):
    return phone.press("", do=button(reply, words), **more)


def table_of(brawl, user):
    return client_for(user).get(reverse("campaign-table", args=[brawl.campaign.pk]))


def at_table(brawl, user, do):
    url = reverse("campaign-table", args=[brawl.campaign.pk]) + "act/"
    fields = {"do": do, "key": uuid4().hex}
    return client_for(user).post(url, fields, headers={"HX-Request": "true"})


def decide(brawl, words):
    return at_table(brawl, brawl.gm, button(table_of(brawl, brawl.gm), words))


def stored(brawl):
    return appeals_in(Campaign.objects.get(pk=brawl.campaign.pk))


@pytest.fixture
def phone(brawl):
    """Ansa is strained, so she may not brace."""
    brawl.act(brawl.ansa, "strain", to=1)
    return Phone(brawl.player, brawl.ansa, "log")


@pytest.fixture
def asked(phone):
    return tap(phone, phone.press("brace", real=5), "Ask the GM")


def test_a_refusal_names_the_rule_and_a_gm_overrules_it_with_one_tap(brawl, phone):
    gm = Phone(brawl.gm, brawl.ansa, "log")
    reply = gm.press("brace", real=5)
    assert reply.status_code == 422
    assert words_of(reply, "notices") == "Only the fresh: They are strained. Overrule"
    assert not Roll.objects.exists()
    reply = tap(gm, reply, "Overrule")
    assert Roll.objects.get().summary == "5"
    assert "Overruled: Only the fresh." in words_of(reply, "panel")
    assert gm.press("brace").status_code == 422


def test_each_rule_in_the_way_is_overruled_in_its_turn(brawl, phone):
    brawl.attack(brawl.ansa, brawl.thug, 1, 1)
    gm = Phone(brawl.gm, brawl.ansa, "log")
    reply = tap(gm, gm.press("brace"), "Overrule")
    assert words_of(reply, "notices").startswith("Only before firing")
    reply = tap(gm, reply, "Overrule")
    assert "Overruled: Only the fresh; Only before firing." in words_of(reply, "panel")


def test_someone_with_no_campaign_overrules_for_themselves(brawl):
    solo = brawl.alone("Solo")
    brawl.act(solo, "strain", to=1)
    phone = Phone(brawl.player, solo)
    assert tap(phone, phone.press("brace"), "Overrule").status_code == 200
    assert solo.rolls.count() == 1


def test_a_player_cannot_overrule_or_allow_their_own_appeal(brawl, phone, asked):
    reply = phone.press("brace", overrule="Only the fresh")
    assert words_of(reply, "notices") == "Only the GM can overrule a rule."
    assert phone.press("appeal-allow", id=stored(brawl)[0].id).status_code == 403
    assert not Roll.objects.exists()


def test_a_player_asks_the_gm_allows_and_the_same_dice_count_once(brawl, phone, asked):
    assert words_of(asked, "incoming").startswith("You have asked the GM to overrule Only the")
    assert Notice.objects.filter(user=brawl.gm, text__contains="“Only the fresh”").count() == 1
    assert words_of(table_of(brawl, brawl.gm), "appeals") == (
        "Ansa asks you to overrule Only the fresh: They are strained. Allow Refuse"
    )
    assert words_of(table_of(brawl, brawl.fellow), "appeals") == ""

    decide(brawl, "Allow")
    assert not Notice.objects.filter(text__contains="overrule").exists()
    page = phone.poll()
    replies = [tap(phone, page, "Go ahead", key="once") for _ in range(2)]
    assert [words_of(reply, "incoming") for reply in replies if reply.status_code == 200] == [
        ""
    ] * 2
    assert Roll.objects.get().summary == "5"
    assert tap(phone, page, "Go ahead").status_code == 422


def test_a_leave_is_not_spent_by_other_presses_nor_good_on_another_sheet(brawl, phone, asked):
    decide(brawl, "Allow")
    phone.press("strain", to=2)
    other = brawl.recruit("Cai")
    brawl.act(other, "strain", to=1)
    assert Phone(brawl.player, other).press("brace").status_code == 422
    assert phone.press("brace").status_code == 200
    assert stored(brawl) == []


def test_going_ahead_spends_the_leave_even_if_the_rule_is_no_longer_in_the_way(brawl, phone, asked):
    decide(brawl, "Allow")
    reply = tap(phone, phone.press("strain", to=0), "Go ahead")
    assert "Overruled" not in words_of(reply, "panel")
    assert stored(brawl) == []


def test_a_second_rule_needs_a_second_leave_and_the_first_is_kept(brawl, phone, asked):
    brawl.attack(brawl.ansa, brawl.thug, 1, 1)
    decide(brawl, "Allow")
    tap(phone, tap(phone, phone.poll(), "Go ahead"), "Ask the GM")
    decide(brawl, "Allow")
    assert tap(phone, phone.poll(), "Go ahead").status_code == 200
    assert Roll.objects.filter(label="Brace").count() == 1


@pytest.mark.parametrize("answers", [["Refuse"], ["Allow", "Refuse after all"]])
def test_the_player_hears_that_the_rule_stands(brawl, phone, asked, answers):
    for words in answers:
        decide(brawl, words)
    assert words_of(phone.poll(), "incoming").startswith("The GM says that the rule stands")
    assert words_of(table_of(brawl, brawl.gm), "appeals") == ""
    assert phone.press("brace").status_code == 422


def test_asking_twice_is_one_appeal_and_one_withdrawn_cannot_be_allowed(brawl, phone, asked):
    tap(phone, phone.press("brace"), "Ask the GM")
    (appeal,) = stored(brawl)
    assert Notice.objects.filter(text__contains="overrule").count() == 1
    allow = button(table_of(brawl, brawl.gm), "Allow")
    assert (
        at_table(brawl, brawl.fellow, f"action=appeal-withdraw&id={appeal.id}").status_code == 403
    )
    phone.press("appeal-withdraw", id=appeal.id)
    assert "withdrawn" in words_of(at_table(brawl, brawl.gm, allow), "notices")


def test_a_leave_outlasts_other_moves_but_not_its_round(brawl, phone):
    brawl.move("start")
    tap(phone, phone.press("brace"), "Ask the GM")
    decide(brawl, "Allow")
    brawl.enemy()
    brawl.attack(brawl.brin, brawl.thug, 1, 1)
    assert [appeal.stage for appeal in stored(brawl)] == ["allowed"]
    brawl.move("next-round")
    assert phone.press("brace").status_code == 422
    assert stored(brawl) == []


def test_an_attack_that_was_overruled_says_so_to_everyone(brawl, phone):
    brawl.attack(brawl.ansa, brawl.thug, 1, 1)
    volley = {"attacker": brawl.ansa.pk, "target": brawl.thug, "weapon": "volley", "real": 2}
    tap(phone, phone.press("fight-attack", **volley), "Ask the GM")
    assert LoggedAttack.objects.count() == 1
    decide(brawl, "Allow")
    tap(phone, phone.poll(), "Go ahead")
    card = brawl.card(LoggedAttack.objects.latest("id"), brawl.fellow)
    assert card.working == "Attack: 3 · Overruled: First shot only"
    assert stored(brawl) == []


def test_with_no_script_the_next_page_offers_the_same_button(brawl, phone):
    client = client_for(brawl.gm)
    page = client.post(f"{phone.url}act/", {"action": "brace", "key": "a"}, follow=True)
    for _ in range(2):
        client.post(f"{phone.url}act/", {"do": button(page, "Overrule"), "key": "b"})
    assert Roll.objects.count() == 1


def test_of_two_presses_at_once_only_one_gets_the_leave(transactional_db, skirmish):
    brawl = Brawl()
    brawl.act(brawl.ansa, "strain", to=1)
    phone = Phone(brawl.player, brawl.ansa)
    tap(phone, phone.press("brace"), "Ask the GM")
    decide(brawl, "Allow")
    venue = brawl.venue(brawl.player)
    access = brawl.access_to(brawl.ansa)

    def brace():
        with appeals.overruling(venue, brawl.ansa.pk, Params()) as overruling:
            play.act(access, "brace", Params(), overruling=overruling)

    assert refused(race(brace, brace)) == 1
    assert Roll.objects.count() == 1


def test_an_archive_leaves_appeals_behind(brawl, asked):
    assert len(stored(brawl)) == 1
    assert "Only the fresh" not in str(exported(brawl.campaign))
