"""The table of a party too large for one page."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.five_years import Sizes, make_campaign
from benchmarks.long_campaign import start_encounter
from characters.operations.encounter import move
from rulesets.core.play import Params
from tests.browser.pages import saved

BROKEN_WORDS = """(words) => [...document.querySelectorAll('.screen-pools')].flatMap((pools) => {
  const labels = [...pools.querySelectorAll('dt')];
  labels.forEach((label, index) => (label.textContent = words[index % words.length]));
  const spills = pools.scrollWidth > pools.clientWidth + 20;
  return labels.filter((label) => label.offsetHeight > 16 || spills)
    .map((label) => label.textContent);
})"""


@pytest.fixture
def campaign_access(live_server):
    sizes = Sizes(game_sessions=1, characters=17, rolls=0, entries=17, revisions=1, homebrew=0)
    campaign_access = make_campaign("eote", sizes)
    start_encounter(campaign_access)
    return campaign_access


def address(campaign_access):
    return f"{campaign_access.campaign.get_absolute_url()}table/"


def test_cards_keep_words_whole_and_the_rankings_pager_lands_on_it(visit, campaign_access):
    gm = visit(campaign_access.user, address(campaign_access), width=1280)
    gm.set_viewport_size({"width": 1280, "height": 720})
    assert gm.evaluate(BROKEN_WORDS, ["Leadership", "Computers", "Astrogation"]) == []
    gm.locator("#best-pages").get_by_text("Next").click()
    expect(gm.locator("#best-pages")).to_contain_text("9 to 16")
    expect(gm.locator("#best-list > li").first).to_be_in_viewport(ratio=1)


def test_a_folds_form_is_fetched_and_keeps_what_is_typed(visit, campaign_access):
    gm = visit(campaign_access.user, address(campaign_access))
    foe = gm.locator("#foe-1")
    foe.get_by_text("Set by hand").click()
    foe.get_by_label("Note, for GMs").fill("Hold the door")
    gm.locator("#best-skill").select_option(label="Stealth")
    expect(gm.locator("#best-list button").first).to_have_attribute("value", re.compile("stealth"))
    gm.get_by_text("Initiative again").click()
    gm.locator("#score-who").select_option(label="Trooper 2")
    gm.locator("#score-successes").fill("9")
    gm.keyboard.press("Enter")
    expect(gm.locator("#order > li").first).to_contain_text("Rolled by Trooper 2")
    move(campaign_access, "next-round", Params({}), "")
    expect(gm.locator("#tracker-title")).to_have_text("Round 2")
    foe.get_by_role("button", name="Save").click()
    expect(gm.locator("#foe-1-note")).to_have_text("Hold the door")


def test_the_acting_row_is_kept_in_view_only_for_whoever_pressed_next(visit, campaign_access):
    for _ in range(15):
        move(campaign_access, "next-turn", Params({}), "")
    gm = visit(campaign_access.user, address(campaign_access), width=390)
    other = visit(campaign_access.user, address(campaign_access), width=390)
    button = gm.locator("#next-turn")
    before = button.bounding_box()
    button.click()
    saved(gm)
    acting = gm.locator("#order [aria-current]")
    expect(acting).to_be_in_viewport(ratio=1)
    row = acting.bounding_box()
    assert row["y"] + row["height"] <= gm.locator("#screen-dock").bounding_box()["y"]
    assert button.bounding_box() == before

    gm.evaluate("scrollTo(0, 0)")
    move(campaign_access, "next-turn", Params({}), "")
    for page in (gm, other):
        expect(page.locator("#order > li").nth(17)).to_have_attribute("aria-current", "step")
        assert page.evaluate("scrollY") == 0
