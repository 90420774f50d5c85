"""The table of a party too large for one page."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.five_years import Sizes, make_campaign
from benchmarks.long_campaign import start_encounter
from characters.operations.encounter import move
from rulesets.core.play import Params
from tests.browser.pages import saved


@pytest.fixture
def campaign_access(live_server):
    sizes = Sizes(game_sessions=1, characters=17, rolls=0, entries=17, revisions=1, homebrew=0)
    campaign_access = make_campaign("fate", sizes)
    start_encounter(campaign_access)
    return campaign_access


def address(campaign_access):
    return f"{campaign_access.campaign.get_absolute_url()}table/"


def test_who_is_best_follows_the_skill_and_turns_its_pages(visit, campaign_access):
    gm = visit(campaign_access.user, address(campaign_access))
    gm.get_by_label("More tools").click()
    gm.get_by_role("link", name="Who is best").click()
    gm.locator("#best-skill").select_option(label="Stealth")
    expect(gm.locator("#best-list button").first).to_have_attribute("value", re.compile("stealth"))
    gm.locator("#best-pages").get_by_text("Next").click()
    expect(gm.locator("#best-pages")).to_contain_text("13 to 17")
    expect(gm.locator("#best-list button").first).to_have_attribute("value", re.compile("stealth"))


def test_the_acting_row_is_kept_in_view_only_for_whoever_pressed_next(visit, campaign_access):
    for _ in range(15):
        move(campaign_access, "next-turn", Params({}), "")
    gm = visit(campaign_access.user, address(campaign_access), width=390)
    other = visit(campaign_access.user, address(campaign_access), width=390)
    button = gm.locator("#next-turn")
    before = button.bounding_box()
    button.click()
    saved(gm)
    acting = gm.locator("#rows [aria-current]")
    expect(acting).to_be_in_viewport(ratio=1)
    row = acting.bounding_box()
    assert row["y"] + row["height"] <= gm.locator("#screen-dock").bounding_box()["y"]
    assert button.bounding_box() == before

    gm.evaluate("scrollTo(0, 0)")
    move(campaign_access, "next-turn", Params({}), "")
    for page in (gm, other):
        expect(page.locator("#rows-of-order > li").nth(17)).to_have_attribute(
            "aria-current", "step"
        )
        assert page.evaluate("scrollY") == 0
