"""Ush's game in the browser: building, the Force tree, and a fight."""

import pytest
from playwright.sync_api import expect

from rulesets.ush import RULESET
from rulesets.ush.models import Example
from tests.browser.pages import faults_of, saved
from tests.world import World, build_of

TABS = ("play", "skills", "force", "ship")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    saved(page)


def example(world, key, **play):
    found = RULESET.stock.of(Example)[key]
    loadout = {"weapon": found.weapon, "active": found.active}
    return world.active({f"template:{key}": 1, **found.traits}, play=loadout | play)


def test_a_swordsman_is_built_and_taps_forward_guard_for_a_bigger_pool(visit):
    page = visit(width=390)
    page.get_by_role("button", name="Build a character for Ush").click()
    steps = page.url.removesuffix("template/")
    for choice in ("Swordsman", "Jedi"):
        page.get_by_role("radio", name=choice).check()
        saved(page)
    page.goto(steps + "schticks/")
    page.get_by_role("checkbox", name="Forward Guard").check()
    saved(page)
    page.goto(steps + "review/")
    page.get_by_label("Your character needs a name").fill("Sevren Adaru")
    page.get_by_role("button", name="Start playing").click()

    pool = page.locator(".aim .pool-shown").first
    expect(pool).to_have_text("10")
    press(page, "Ready Forward Guard")
    expect(pool).to_have_text("15")
    press(page, "Tap Forward Guard")
    expect(pool).to_have_text("25")
    press(page, "End turn")
    expect(pool).to_have_text("10")
    press(page, "Undo")
    expect(pool).to_have_text("25")


def test_a_locked_power_puts_its_whole_path_in_the_basket(visit):
    world = World("ush")
    character = example(world, "swordsman")
    world.award(character, xp=20)
    page = visit(world.player, character.get_absolute_url() + "advance/powers/")
    page.get_by_role("button", name="Learn Lifting first").click()
    assert faults_of(page) == []
    press(page, "Learn the whole path for 10 XP")
    expect(page.get_by_text("3 mastered, 5 learned")).to_be_visible()


def test_an_attack_on_typed_numbers_is_amended_by_a_tap_and_a_hit_is_taken(visit):
    world = World("ush")
    character = example(world, "swordsman", armour_rating=1)
    page = visit(world.player, character.get_absolute_url(), width=390)
    page.locator("#attack-options summary").click()
    page.get_by_label("Other dice").select_option("-3")
    expect(page.locator(".aim .pool-shown").first).to_have_text("11")
    press(page, "Attack with Lightsabre")
    drawer = page.locator("#drawer")
    expect(drawer.locator(".die")).to_have_count(11)
    drawer.get_by_role("button", name="Tap Forward Guard").click()
    expect(drawer.locator(".die")).to_have_count(21)
    assert faults_of(page) == []

    page.goto(character.get_absolute_url())
    page.get_by_text("Hit or heal").click()
    page.get_by_label("Successes", exact=True).fill("3")
    page.get_by_label("Weapon damage").fill("4")
    press(page, "Take the hit")
    expect(page.locator("#ush-health")).to_have_text("44")
    expect(drawer.locator(".attack-verdict")).to_have_text("6 damage")
    assert build_of(character).play["tapped"] == ["forward-guard"]


@pytest.mark.parametrize(("width", "theme"), [(390, "light"), (1440, "dark")])
def test_every_tab_is_accessible(visit, width, theme):
    world = World("ush")
    play = {"tapped": ["balanced-guard"], "spent": ["reflection", "marksman"], "damage": 9}
    sheet = example(world, "adventurer", **play).get_absolute_url()
    page = visit(world.player, sheet, width, theme)
    for tab in TABS:
        page.goto(f"{sheet}play/{tab}/")
        page.evaluate("document.querySelectorAll('#panel details').forEach(d => d.open = true)")
        expect(page.locator("#panel .card").first).to_be_visible()
        assert faults_of(page) == [], tab
