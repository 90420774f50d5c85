"""An e-mail address is confirmed before notices go to it."""

import re
import time
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse

from characters.models import RateCount, User
from characters.operations import account_deletion, mail
from tests.jobs import do_jobs
from tests.world import PASSWORD, client_for

ADDRESS = "someone@example.com"


@pytest.fixture(autouse=True)
def with_smtp(settings):
    settings.EMAIL_ENABLED = True


def by_signing_up(world, email):
    typed = {"username": "newcomer", "password": PASSWORD, "email": email}
    return Client().post(reverse("sign-up"), typed, follow=True)


def on_the_account_page(world, email):
    typed = {"form": "email", "email": email}
    return client_for(world.gm).post(reverse("account"), typed, follow=True)


def on_the_people_page(world, email):
    page = reverse("email-notices", args=[world.campaign.pk])
    return client_for(world.gm).post(page, {"wants_email": "on", "email": email}, follow=True)


every_way = pytest.mark.parametrize(
    "give", [by_signing_up, on_the_account_page, on_the_people_page]
)


def link_in(letter):
    return re.search(r"/confirm/\S+", letter.body)[0]


def is_confirmed(email=ADDRESS):
    return User.objects.get(email=email).email_confirmed


def send_again(user):
    return client_for(user).post(reverse("send-confirmation"), follow=True)


@every_way
def test_a_new_address_gets_one_link_whose_button_confirms_it(world, client, mailoutbox, give):
    assert b"is on its way" in give(world, ADDRESS).content
    (letter,) = mailoutbox
    assert letter.to == [ADDRESS]
    assert b"Yes, confirm it" in client.get(link_in(letter)).content
    assert not is_confirmed()
    for _ in range(2):
        assert b"Address confirmed" in client.post(link_in(letter), follow=True).content
    assert is_confirmed()


@every_way
def test_without_smtp_nothing_claims_to_be_sent(world, settings, mailoutbox, give):
    settings.EMAIL_ENABLED = False
    for page in (give(world, ADDRESS), send_again(world.gm)):
        assert not re.search(rb"on its way|was sent|Send a link", page.content)
    assert b"sends no e-mail" in page.content and not mailoutbox


def test_notices_wait_for_each_new_address_to_be_confirmed(world, client, mailoutbox):
    request = world.ask(world.active(), {"skill:dodge": "0D+1"})

    def told():
        before = len(mailoutbox)
        mail.tell_of_request(request)
        do_jobs()
        return [letter.to for letter in mailoutbox[before:]]

    assert b"is not confirmed" in on_the_people_page(world, ADDRESS).content
    assert told() == []
    client.post(link_in(mailoutbox[0]))
    assert told() == [[ADDRESS]]
    assert b"is confirmed" in on_the_people_page(world, ADDRESS).content
    on_the_account_page(world, "other@example.com")
    assert told() == []


def test_saving_the_same_address_or_none_sends_nothing(world, mailoutbox):
    for email in (ADDRESS, ADDRESS, ADDRESS.upper(), ""):
        on_the_account_page(world, email)
    assert b"no address to confirm" in send_again(world.gm).content
    assert len(mailoutbox) == 1


def test_a_link_lasts_three_days(world, client, mailoutbox, monkeypatch):
    on_the_account_page(world, ADDRESS)
    sent = time.time()
    monkeypatch.setattr(time, "time", lambda: sent + timedelta(hours=71).total_seconds())
    assert b"Yes, confirm it" in client.get(link_in(mailoutbox[0])).content
    monkeypatch.setattr(time, "time", lambda: sent + timedelta(hours=73).total_seconds())
    assert b"no longer works" in client.post(link_in(mailoutbox[0])).content
    assert not is_confirmed()


def test_a_link_confirms_only_the_address_that_it_went_to(world, client, mailoutbox):
    on_the_account_page(world, ADDRESS)
    on_the_account_page(world, "other@example.com")
    for link in (link_in(mailoutbox[0]), link_in(mailoutbox[1])[:-4] + "/", "/confirm/é/"):
        assert b"no longer works" in client.post(link).content
    assert not is_confirmed("other@example.com")


def test_a_deleted_accounts_link_no_longer_works(world, client, mailoutbox):
    by_signing_up(world, ADDRESS)
    account_deletion.delete_account(User.objects.get(email=ADDRESS))
    assert b"no longer works" in client.post(link_in(mailoutbox[0])).content


def test_one_mailbox_gets_three_links_an_hour_whoever_asks(world, mailoutbox):
    on_the_account_page(world, ADDRESS)
    send_again(world.gm)
    send_again(world.gm)
    assert b"3 confirmation links" in send_again(world.gm).content
    page = by_signing_up(world, ADDRESS)
    assert b"No link was sent" in page.content and page.wsgi_request.user.email == ADDRESS
    assert len(mailoutbox) == 3


def test_one_visitor_sends_thirty_links_an_hour(world, mailoutbox):
    RateCount.objects.create(key="confirmation links 127.0.0.1", count=29)
    on_the_account_page(world, ADDRESS)
    assert b"30 confirmation links" in on_the_account_page(world, "other@example.com").content
    assert len(mailoutbox) == 1


def test_a_link_is_said_to_be_sent_only_once_it_has_left(world):
    assert b"is waiting to be sent" in on_the_account_page(world, ADDRESS).content
    do_jobs()
    assert b"A link was sent on" in client_for(world.gm).get(reverse("account")).content


def test_an_unconfirmed_address_can_reset_a_password_which_confirms_it(world, client, mailoutbox):
    on_the_account_page(world, ADDRESS)
    client.post(reverse("password_reset"), {"email": ADDRESS})
    form = client.get(re.search(r"/reset/\S+", mailoutbox[1].body)[0]).url
    assert not is_confirmed()
    client.post(form, dict.fromkeys(["new_password1", "new_password2"], "twin suns setting"))
    assert is_confirmed()
