"""Fate's Force effects on other people, barriers, and a crowded first screen."""

import pytest
from playwright.sync_api import expect

from characters.operations import play, roll_calls
from characters.queries.fights import venue_of
from rulesets.fate.play.state import state_of
from tests.browser.pages import faults_of
from tests.browser.test_fate import press, roll, unfold
from tests.browser.test_fate_fight import close, seated
from tests.browser.test_sheet_fight import IN_REACH, phone_of
from tests.rulesets.fate.scenes import CAPTAIN, JEDI
from tests.tabletop import LiveTable, fields_of
from tests.world import build_of

pytestmark = pytest.mark.django_db(transaction=True)


def act(table, character, action, **fields):
    play.act(table.access_to(character, table.gm), action, fields_of(fields))


def test_a_storm_strikes_two_enemies_and_a_defence_goes_to_an_ally(visit):
    table = LiveTable("fate")
    tesh = table.active(JEDI | {"stunt:unleashed": 1}, name="Tesh")
    dace = table.active(CAPTAIN, name="Dace")
    for name in ("Sentry", "Officer"):
        table.move("add-foe", kind="supporting", name=name, defend=0, boxes=0, slots=0)
    table.move("start")
    act(table, tesh, "effect", name="Storm", weapon=2, zones=1, movement=1, defence=1)
    page = seated(visit, table.player, f"{tesh.get_absolute_url()}play/force/", 390)
    page.set_viewport_size({"width": 390, "height": 720})
    drawer = page.locator("#drawer")
    page.locator("#effect-movement").select_option("0")
    expect(page.locator("#force-difficulty")).to_have_text("7")
    roll(page, page.get_by_role("button", name="Roll Will"), "+4")
    drawer.get_by_role("link", name="Choose its target").click()
    expect(page.locator("#casting h2")).to_be_in_viewport()
    page.locator("#casting .aim-more summary").click()
    page.get_by_role("checkbox", name="Officer").check()
    expect(page.locator("#casting")).to_contain_text("With 1 more in the zone")
    assert faults_of(page) == []
    roll(page, page.get_by_role("button", name="Attack with Storm"), "+4")
    expect(drawer.locator(".attack-verdict")).to_contain_text("Officer: a hit of")
    close(page)

    page.get_by_role("checkbox", name="Dace").check()
    assert faults_of(page) == []
    press(page, "Apply the effect")
    assert [state_of(build_of(one)).lasting[0].defence for one in (tesh, dace)] == [6, 6]
    page.goto(dace.get_absolute_url())
    expect(page.locator("#condition summary").first).to_contain_text("+6 to defend")
    press(page, "End Storm, from Tesh")
    assert state_of(build_of(dace)).lasting == ()


def test_the_gm_shields_a_stat_line_and_takes_a_token_over_a_barrier(visit):
    table = LiveTable("fate")
    vex = table.active(JEDI, name="Vex", kind="npc", unowned=True)
    table.move("add-npc", npc=vex.pk)
    table.move("add-foe", kind="supporting", name="Officer")
    act(table, vex, "effect", defence=1)
    act(table, vex, "force-will", real="0")
    act(table, vex, "force-skill", real="0")
    for name in ("Orbit", "Ground"):
        table.move("add-zone", name=name)
    table.move("add-army", name="Empire", kinds="armour", generals=2, zone=1)
    gm = seated(visit, table.gm, table.url, 1280)
    unfold(gm, "Force defences")
    gm.locator("#force-defences").get_by_label("Officer").check()
    press(gm, "Give the defence")
    expect(gm.locator("#row-1")).to_contain_text("Force defence +2")

    unfold(gm, "Add a barrier")
    gm.locator("#barrier-text").fill("Minefield")
    press(gm, "Add", gm.locator("#add-barrier"))
    gm.locator(".token summary").click()
    assert faults_of(gm) == []
    roll(gm, gm.get_by_role("button", name="Cross to Ground · 62%"), "0")
    expect(gm.locator("#zone-2 .token")).to_be_visible()


def test_four_tiles_stay_in_reach_beside_a_call_dark_side_stress_and_undo(visit):
    table = LiveTable("fate")
    table.hero = table.active(JEDI, name="Teshka Vorrin")
    table.move("add-foe", kind="supporting", name="Officer")
    table.move("start")
    call = fields_of({"skill": "skill:notice", "difficulty": 2})
    roll_calls.press(venue_of(table.gm_access), roll_calls.MAKE, call)
    act(table, table.hero, "hit", track="extra:force", shifts=4)
    page = phone_of(visit, table)
    page.get_by_role("button", name="Got it").click()
    expect(page.locator(".sheet-request")).to_have_count(0)
    page.evaluate("document.fonts.ready")
    for selector in (
        "#condition > summary:has-text('4 Dark Side stress')",
        "#attacks .primary[data-roll]",
        ".called [data-roll]",
        "#last-action button",
    ):
        assert page.locator(selector).evaluate_all(IN_REACH) == 1, selector
    assert page.locator("#quick-rolls [data-roll]").evaluate_all(IN_REACH) >= 4
