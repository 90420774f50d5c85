"""A fight as a player's phone has it."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from characters.models import AdvanceRequest, LoggedAttack, Roll
from characters.operations import attacks
from characters.queries.fights import venue_of
from tests.browser.pages import faults_of
from tests.tabletop import GAMES, LiveTable, demo_plan, fields_of

# Those that a finger can reach: on the screen, and under no bar.
IN_REACH = """(controls) => controls.filter((control) => {
    const { left, top, right, bottom } = control.getBoundingClientRect();
    const shows = (y) => control.contains(document.elementFromPoint((left + right) / 2, y));
    return control.checkVisibility() && !control.disabled && shows(top + 2) && shows(bottom - 2);
}).length"""


def in_a_fight(game):
    """The demo's first character, with its gear, faces a sentry and an officer."""
    live_table = LiveTable(game)
    file = demo_plan(live_table.game)["characters"][0]["file"]
    live_table.hero = live_table.recruit("Teshka Vorrin", gear=file.get("gear", []))
    kind = live_table.game.encounter.kinds(live_table.game.rules())[0]
    for name in ("Sentry", "Officer"):
        live_table.move("add-foe", kind=kind.key, name=name)
    live_table.move("start")
    return live_table


def phone_of(visit, live_table):
    page = visit(live_table.player, None, width=390)
    page.set_viewport_size({"width": 390, "height": 720})
    page.goto(live_table.hero.get_absolute_url())
    return page


def officer_fires(live_table):
    fields = fields_of({"attacker": "2", "target": live_table.hero.pk})
    return attacks.press(venue_of(live_table.gm_access), "fight-attack", fields, dice=Random(5))


@pytest.mark.parametrize("game", GAMES)
def test_the_first_screen_holds_condition_the_main_attack_and_four_things_to_roll(visit, game):
    live_table = in_a_fight(game)
    live_table.move("next-round")
    AdvanceRequest.objects.filter(character=live_table.hero).update(status="pending")
    page = phone_of(visit, live_table)
    page.evaluate("document.fonts.ready")
    for selector in (
        "#sheet-title a:text('1 request waits')",
        "#turn a",
        "#panel summary:has-text('Hit or heal')",
        "#attacks .target:has-text('Officer')",
        "#attacks .primary[data-roll]",
    ):
        assert page.locator(selector).evaluate_all(IN_REACH) == 1, selector
    assert page.locator("#quick-rolls [data-roll]").evaluate_all(IN_REACH) >= 4
    assert page.evaluate("scrollY") == 0
    assert faults_of(page) == []


def test_a_target_is_kept_through_a_reload_and_the_drawer_follows_the_gm(visit):
    live_table = in_a_fight("d6")
    page = phone_of(visit, live_table)
    page.get_by_role("radio", name="Officer").check()
    expect(page).to_have_url(re.compile(r"aim\.target=2"))
    page.reload()
    expect(page.get_by_role("radio", name="Officer")).to_be_checked()
    page.locator("#attacks .pool-shown").first.click()
    expect(page.locator(".working:popover-open")).to_contain_text("Lightsaber")
    page.keyboard.press("Escape")
    page.locator("#attacks .primary").click()
    expect(page.locator("#drawer h2")).to_contain_text("attacked Officer")
    assert faults_of(page) == []

    undo = fields_of({"attack": LoggedAttack.objects.get().pk})
    attacks.press(venue_of(live_table.gm_access), "fight-undo", undo)
    expect(page.locator("#drawer")).to_contain_text("Undone by the GM")
    officer_fires(live_table)
    page.get_by_text("An attack waits for your answer").click()
    expect(page.locator("#drawer")).to_be_hidden()
    live_table.move("remove-foe", foe="2")
    expect(page.get_by_role("radio", name="Sentry")).to_be_checked()


def test_an_arriving_attack_takes_no_tap_at_first_and_stays_until_answered(visit):
    live_table = in_a_fight("d6")
    page = phone_of(visit, live_table)
    page.evaluate("""document.addEventListener("holosheet:updated", () => {
        const box = document.querySelector("#incoming .primary")?.getBoundingClientRect();
        if (box) window.firstUnderFinger ??= document.elementFromPoint(box.x + 9, box.y + 9).id;
    })""")
    officer_fires(live_table)
    expect(page.locator("#incoming")).to_contain_text("that it misses")
    assert page.evaluate("firstUnderFinger") == "incoming"
    assert faults_of(page) == []
    page.get_by_role("link", name="Gear").click()
    page.locator("#incoming").get_by_role("button", name="Dodge").click()
    expect(page.locator("#drawer .attack-verdict")).to_be_visible()
    expect(page.locator("#incoming")).to_be_hidden()


def test_the_search_box_rolls_by_keyboard_and_no_tile_moves(visit):
    page = phone_of(visit, in_a_fight("d6"))
    names = page.locator(".roll-tile .name")
    before = names.all_inner_texts()
    page.get_by_role("searchbox", name="Roll anything").press_sequentially("swim")
    page.keyboard.press("Enter")
    expect(page.locator("#drawer h2")).to_have_text("Swimming")
    expect(names).to_have_text(before)
    assert Roll.objects.count() == 1
    page.reload()
    expect(names.last).to_have_text("Swimming")


def test_what_belongs_to_one_attack_is_put_back_after_it_and_the_range_stays(visit):
    live_table = LiveTable("d6")
    grenade = {"key": "weapon:frag-grenade", "name": "Grenade"}
    live_table.hero = live_table.recruit("Oda", gear=[grenade])
    page = phone_of(visit, live_table)
    page.locator("#attack-options > summary").click()
    page.get_by_label("Range").select_option(label="Long")
    page.get_by_label("Blast zone").select_option(label="Third zone")
    page.get_by_label("Cover adds").fill("4")
    page.get_by_label("Their roll to resist").fill("9")
    page.locator("#attacks .primary").click()
    expect(page.locator("#drawer")).to_contain_text("18 (long range) and 4 for cover")
    expect(page.locator("#attack-options > summary")).to_have_text("Range: Long")
    expect(page.get_by_label("Blast zone")).to_have_value("0")
    expect(page.get_by_label("Their roll to resist")).to_have_value("")
