"""What a person sees while the server answers 503, and once it is back."""

import pytest
from django.db import OperationalError
from django.urls import reverse
from playwright.sync_api import expect

from characters.models import Campaign
from tests.browser.pages import saved
from tests.browser.test_habits import press
from tests.world import World, build_of

NOTE_WAITS = """() => {
    window.waits = [];
    const wait = setTimeout;
    window.setTimeout = (work, time) => wait(work, time >= 500 && waits.push(time) ? 1 : time);
}"""


@pytest.fixture
def world(live_server):
    return World()


def test_the_outbox_waits_as_it_is_asked_to_and_never_gives_up(visit, world):
    draft = world.draft()
    page = visit(world.player, reverse("build-step", args=[draft.pk, "skills"]))
    statuses = [408, *[503] * 7]

    def answer(route):
        if route.request.method == "POST" and statuses:
            route.fulfill(status=statuses.pop(), headers={"Retry-After": "7"})
        else:
            route.continue_()

    page.route("**/*", answer)
    page.evaluate(NOTE_WAITS)
    press(page, "Raise Dodge")
    saved(page)
    assert page.evaluate("waits").count(7000) == 7
    assert build_of(draft).rank("skill:dodge") == 1


def test_a_form_is_sent_again_from_the_page_that_turned_it_away(visit, world, monkeypatch):
    def fail(*arguments):
        raise OperationalError("database is locked")

    page = visit(world.gm, reverse("new-campaign"), width=390)
    page.get_by_label("Name").fill("Debts")
    page.locator("[name=ruleset]").first.check(force=True)
    with monkeypatch.context() as patch:
        patch.setattr("characters.operations.presses.claim", fail)
        page.locator("main form button.primary").click()
        expect(page.get_by_label("What you typed")).to_have_value("Debts")
    page.get_by_role("button", name="Send it again").click()
    expect(page.get_by_role("heading", name="Debts")).to_be_visible()
    assert Campaign.objects.filter(name="Debts").count() == 1
