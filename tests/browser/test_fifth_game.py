"""A game that the product has never heard of, added by one registration."""

import io
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

import rulesets
from characters.models import Character
from characters.queries.audit import audit
from tests import drift
from tests.browser.pages import faults_of, saved
from tests.world import World, build_of, client_for


@pytest.fixture
def world(monkeypatch, live_server):
    monkeypatch.setitem(rulesets.PACKAGES, "drift", "tests.drift")
    yield World("drift")
    rulesets.get_ruleset.cache_clear()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def step(page, title):
    page.get_by_role("navigation", name="Steps").get_by_role("link", name=title).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(title)


def approve(gm):
    gm.reload()
    press(gm, "Approve")
    expect(gm.get_by_role("button", name="Approve", exact=True)).to_have_count(0)


def roll_real_dice(page, knack, total):
    press(page, f"Roll {knack}")
    page.locator("#real-dice input").fill(str(total))
    press(page, "Record the roll")


def test_the_game_is_under_300_lines():
    files = Path(drift.__file__).parent.rglob("*")
    texts = [path.read_text("utf-8") for path in files if path.suffix in (".py", ".toml", ".html")]
    assert sum(text.count("\n") for text in texts) < 300


def test_a_courier_is_built_approved_rolled_advanced_and_printed(visit, world):
    campaign = world.campaign.get_absolute_url()
    player = visit(world.player, f"{campaign}characters/", width=390)
    press(player, "Build a character")
    for name in ("Nerve", "Nerve", "Hands", "Hands", "Wits"):
        press(player, f"Raise {name}")
    expect(
        player.get_by_text("Too many points. Give back 1.").locator("visible=true").first
    ).to_be_visible()
    press(player, "Lower Wits")
    step(player, "Story")
    player.get_by_label("Name", exact=True).fill("Oda Brisk")
    saved(player)
    step(player, "Review")
    press(player, "Send to your GM")
    expect(player.get_by_text("Waiting for the GM")).to_be_visible()
    gm = visit(world.gm, campaign)
    approve(gm)

    # Grit is 2 + Nerve 2. Hands 2 needs 6 or more on two dice, which is 26 throws of 36.
    courier = Character.objects.get()
    player.goto(courier.get_absolute_url())
    expect(player.get_by_role("heading", name="Grit: 4 of 4")).to_be_visible()
    assert faults_of(player) == []
    press(player, "Real dice")
    roll_real_dice(player, "Hands", 5)
    expect(player.locator("#roll")).to_contain_text("7, a miss")
    expect(player.locator("#roll")).to_contain_text("The chance of a hit was 72%")
    player.reload()
    expect(player.get_by_role("heading", name="Grit: 3 of 4")).to_be_visible()

    # Hands 3 costs twice 3 in XP.
    world.award(courier, xp=7)
    player.goto(f"{courier.get_absolute_url()}advance/")
    press(player, "Raise Hands")
    player.get_by_role("link", name="Review basket").click()
    press(player, "Send to your GM")
    expect(player.get_by_role("link", name="1 request waits")).to_be_visible()
    approve(gm)
    assert build_of(courier).balances == {"xp": 1}
    assert audit()[1] == []

    paper = player.request.get(f"{courier.get_absolute_url()}export/pdf/").body()
    printed = " ".join(PdfReader(io.BytesIO(paper)).pages[0].extract_text().split())
    assert all(words in printed for words in ("Oda Brisk", "Nerve 2", "Hands 3"))


def test_the_default_table_keeps_an_order_and_counts_rounds(visit, world):
    world.active({"knack:nerve": 1}, name="Oda Brisk")
    gm = visit(world.gm, f"{world.campaign.get_absolute_url()}table/")
    expect(gm.get_by_text("Who is best")).to_have_count(0)
    gm.get_by_role("link", name="Start").click()
    press(gm, "Start the encounter")
    expect(gm.locator("#group-of-order")).to_contain_text("Oda Brisk")
    gm.locator("#next-turn").click()
    expect(gm.locator("#round")).to_contain_text("Round 2")
    gm.once("dialog", lambda question: question.accept())
    press(gm, "End")
    expect(gm.locator("#round")).to_have_text("No fight is under way")
    assert faults_of(gm) == []


def test_every_page_that_a_gm_can_reach_is_drawn(world):
    world.active({"knack:nerve": 1}, name="Oda Brisk")
    client = client_for(world.gm)
    waiting = ["/", world.campaign.get_absolute_url()]
    seen = set(waiting)
    while waiting:
        path = waiting.pop()
        page = client.get(path, follow=True)
        assert page.status_code == 200, path
        if page["Content-Type"].startswith("text/html"):
            links = set(re.findall(r'<a [^>]*href="(/[^"?#]*)"', page.text))
            waiting += links - seen
            seen |= links
    assert len(seen) > 25
