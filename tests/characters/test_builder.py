"""Saving a draft through its pages, with scripts and without."""

import pytest

from characters.models import Basket, Character
from characters.operations import characters, requests
from rulesets import all_rulesets
from tests.world import build_of, client_for

HTMX = {"HX-Request": "true"}


class Tab:
    """One open page of the builder."""

    def __init__(self, world, character, path, token="first"):
        self.client, self.url = client_for(world.player), character.get_absolute_url() + path
        self.token, self.revision = token, self.client.get(self.url).context["revision"]

    def save(self, fields, heard=True):
        data = {"page": self.token, "revision": self.revision} | fields
        reply = self.client.post(self.url, data, headers=HTMX)
        if heard:
            self.revision = reply.get("X-Revision", self.revision)
        return reply


def test_a_save_answers_with_only_what_changed(world):
    draft = world.draft()
    reply = Tab(world, draft, "build/skills/").save({"rank:skill:dodge": "2"}).content.decode()
    assert build_of(draft).rank("skill:dodge") == 2
    assert "Raise Dodge" in reply and ">4D<" in reply
    assert "Raise Grenade" not in reply


def test_a_page_that_is_out_of_date_is_told_so_and_saves_nothing(world):
    draft = world.draft()
    first, second = (Tab(world, draft, "build/story/", token) for token in ("one", "two"))
    first.save({"name": "Aldric"})
    reply = second.save({"name": "Bram"})
    assert reply.status_code == 409 and b"changed on another page" in reply.content
    assert Character.objects.get().name == "Aldric"


def test_a_page_whose_reply_was_lost_goes_on_and_catches_up(world):
    draft = world.draft()
    tab = Tab(world, draft, "build/skills/")
    tab.save({"rank:skill:dodge": "1"}, heard=False)
    reply = tab.save({"rank:skill:con": "1"})
    assert reply.status_code == 200 and b"Raise Dodge" in reply.content


def test_bad_input_is_shown_beside_its_field_and_the_rest_is_saved(world):
    draft = world.draft()
    reply = Tab(world, draft, "build/story/").save({"name": "x" * 101, "story": "Born\x00 late"})
    assert b"the limit is 100" in reply.content and b"x" * 101 in reply.content
    assert (Character.objects.get().name, Character.objects.get().story) == (
        "Tessa Vane",
        "Born late",
    )


def test_the_builder_works_as_a_plain_form(world):
    draft, client = world.draft(), client_for(world.player)
    url = f"{draft.get_absolute_url()}build/gear/"
    reply = client.post(url, {"gear:weapon:blaster-pistol": "1", "gear:+": "", "save": "1"})
    assert reply.url == url
    assert [(item.key, item.price) for item in build_of(draft).gear] == [
        ("weapon:blaster-pistol", 500)
    ]


def test_a_basket_is_kept_on_the_server_and_sent_at_the_price_shown(world):
    tessa = world.active()
    tab = Tab(world, tessa, "advance/review/")
    tab.save({"rank:skill:dodge": "1"})
    stamp = tab.client.get(tab.url).context["desk"].proposal.stamp
    tab.save({"rank:skill:dodge": "0", "rank:skill:con": "1"})
    submit = f"{tessa.get_absolute_url()}submit/"

    reply = tab.client.post(submit, {"stamp": stamp, "key": "k", "note": "Practised all week"})
    assert b"has changed" in reply.content and b"Practised all week" in reply.content

    for _ in range(2):
        tab.client.post(submit, {"stamp": reply.context["desk"].proposal.stamp, "key": "k"})
    request = tessa.requests.get(kind="advance")
    assert (request.changes, request.cost) == ([["skill:con", 0, 1]], {"cp": 3})
    assert Basket.objects.get().changes == []
    requests.withdraw(world.seat(tessa), request.pk)
    requests.reopen(world.seat(tessa), request.pk)
    assert Basket.objects.get().changes == request.changes


@pytest.mark.parametrize("way", ["new", "veteran", "ship"])
@pytest.mark.parametrize("game", all_rulesets(), ids=lambda game: game.key)
def test_every_step_of_an_empty_draft_opens(world, game, way):
    kind = "ship" if way == "ship" and game.has_ships else "player"
    draft = characters.create(world.player, game, kind=kind, as_is=way == "veteran")
    client, base = client_for(world.player), f"{draft.get_absolute_url()}build/"
    for step in client.get(base, follow=True).context["desk"].steps:
        assert client.get(f"{base}{step.key}/").status_code == 200
