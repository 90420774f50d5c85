"""Double taps, slow replies, second tabs and other people's changes, on sheets and at the table."""

import re

import pytest
from playwright.sync_api import expect

from characters.models import LoggedAttack, Roll
from characters.operations import play, sharing
from tests.browser.pages import faults_of, saved
from tests.browser.taps import double_tap, later
from tests.tabletop import GAMES, LiveTable, fields_of
from tests.world import build_of, client_for

POOLS = {"d6": "play", "ush": "skills", "fate": "skills", "eote": "skills"}
NO_STORAGE = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('Off') } })"
by_mouse_and_touch = pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])


def tab(live_table, key):
    return f"{live_table.ansa.get_absolute_url()}play/{key}/"


def device(touch):
    return {"width": 390, "has_touch": True, "is_mobile": True} if touch else {}


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^{name}")).first


class SlowLine:
    """Holds every action back until it is let through."""

    def __init__(self, page):
        self.page = page
        self.held = []
        self.open = False
        page.route("**/act/**", self.hold)

    def hold(self, route):
        if self.open:
            route.continue_()
        else:
            self.held.append(route)

    def let_through(self):
        self.open = True
        for route in self.held:
            route.continue_()
        saved(self.page)


def with_ship():
    live_table = LiveTable("eote")
    return live_table, live_table.ship()


@by_mouse_and_touch
@pytest.mark.parametrize(
    ("game", "fold", "box", "name", "action"),
    [
        ("fate", None, None, "End the scene", "end-scene"),
        ("ush", "#ush-hit summary", "#ush-amount", "Damage", "damage"),
        ("d6", None, None, "Next round", "next-round"),
    ],
)
def test_a_double_tap_acts_once(visit, touch, game, fold, box, name, action):
    live_table = LiveTable(game)
    page = visit(live_table.player, tab(live_table, "play"), **device(touch))
    if fold:
        page.locator(fold).first.click()
    if box:
        page.locator(box).first.fill("2")
    double_tap(button(page, name), touch, between=lambda: saved(page))
    saved(page)
    assert [event.action for event in live_table.ansa.events.all()] == [action]


@by_mouse_and_touch
@pytest.mark.parametrize("game", GAMES)
def test_a_double_tap_on_a_pool_rolls_once_and_leaves_the_roll_in_view(visit, touch, game):
    live_table = LiveTable(game)
    if game == "eote":
        tray = {"kind": "skill", "subject": "cool"}
        play.act(live_table.access_to(live_table.ansa), "tray", fields_of(tray))
    page = visit(live_table.player, tab(live_table, POOLS[game]), **device(touch))
    drawer = page.locator("#drawer")
    pool = page.locator("button[data-roll]:visible:enabled").first
    double_tap(pool, touch, between=lambda: expect(drawer).to_be_visible())
    saved(page)
    expect(drawer).to_be_visible()
    # An attack that hits also rolls its damage.
    assert LoggedAttack.objects.count() + live_table.ansa.events.filter(attack=None).count() == 1
    assert Roll.objects.count() == live_table.ansa.events.count()


@by_mouse_and_touch
def test_the_tables_buttons_act_once_and_its_steppers_twice(visit, touch):
    live_table = LiveTable("fate")
    live_table.move("add-foe", kind="mob")
    live_table.move("add-aspect", text="Smoke")
    live_table.move("start")
    gm = visit(live_table.gm, live_table.url, **device(touch))
    for opener, target in (
        (None, gm.locator("#next-turn")),
        ("More tools", gm.locator("#next-round")),
        ("More for Nameless mob", button(gm, "Copy")),
    ):
        if opener:
            gm.wait_for_timeout(600)
            gm.get_by_label(opener).click()
            expect(target).to_be_visible()
            gm.wait_for_timeout(600)
        moves = live_table.screen().stored.moves
        double_tap(target, touch, between=lambda: saved(gm))
        saved(gm)
        assert live_table.screen().stored.moves == moves + 1
    double_tap(button(gm, "Give the party a free invoke"), touch)
    expect(button(gm, "Party:")).to_contain_text("2 free")


def test_a_double_tap_on_a_logged_roll_opens_it_and_one_on_its_cross_rolls_nothing(visit):
    live_table = LiveTable("d6")
    play.act(live_table.access_to(live_table.ansa), "roll", fields_of({"pool": "skill:dodge"}))
    page = visit(live_table.player, tab(live_table, "log"), **device(True))
    drawer = page.locator("#drawer")
    double_tap(page.locator("a[data-drawer]"), True, lambda: expect(drawer).to_be_visible())
    expect(drawer).to_be_visible()
    page.goto(tab(live_table, "skills"))
    page.locator("button[data-roll]").first.click()
    double_tap(button(page, "Close the roll"), True)
    saved(page)
    expect(drawer).to_be_hidden()
    assert Roll.objects.count() == 2


@pytest.mark.parametrize(
    ("game", "key", "name", "field", "expected"),
    [
        ("eote", "play", "1 more wounds", "wounds", 3),
        ("fate", "play", "Gain", "fate_points", 4),
        ("ush", "skills", "Raise Other dice", "modifier", 3),
        ("d6", "play", "Gain a Force Point", "force_points_gained", 3),
    ],
)
def test_every_press_of_a_stepper_counts_on_a_slow_line(visit, game, key, name, field, expected):
    live_table = LiveTable(game)
    start = {"fate_points": 1} if game == "fate" else {}
    character = live_table.recruit("Cato", play=start)
    page = visit(live_table.player, f"{character.get_absolute_url()}play/{key}/", **device(True))
    if game == "eote":
        page.get_by_text("Hit or heal").tap()
    line = SlowLine(page)
    double_tap(button(page, name), True)
    button(page, name).tap()
    line.let_through()
    assert build_of(character).play[field] == expected


def test_a_press_that_is_still_on_its_way_is_not_sent_again_and_its_form_is_emptied(visit):
    live_table = LiveTable("ush")
    page = visit(live_table.player, tab(live_table, "play"))
    line = SlowLine(page)
    page.get_by_text("Hit or heal").click()
    page.locator("#ush-amount").fill("3")
    button(page, "Damage").click()
    later(page)
    button(page, "Damage").click()
    expect(page.locator("#notices")).to_contain_text("still on its way")
    line.let_through()
    expect(page.locator("#ush-amount")).to_have_value("")
    expect(page.locator("#notices .notice")).to_have_count(0)
    assert build_of(live_table.ansa).play["damage"] == 3
    page.goto(tab(live_table, "skills"))
    page.go_back()
    expect(page.locator("#ush-amount")).to_have_value("")


def test_a_refusal_outlasts_the_press_that_was_queued_behind_it(visit):
    live_table = LiveTable("ush")
    page = visit(live_table.player, tab(live_table, "play"))
    line = SlowLine(page)
    page.get_by_text("Hit or heal").click()
    page.locator("#ush-amount").fill("lots")
    button(page, "Damage").click()
    button(page, "End turn").click()
    line.let_through()
    expect(page.locator("#notices")).to_contain_text("Amount")
    expect(page.locator("#ush-amount")).to_have_value("lots")


def test_a_label_waits_for_the_roll(visit):
    live_table = LiveTable("ush")
    page = visit(live_table.player, tab(live_table, "play"))
    page.locator("#ush-label").fill("At the door")
    button(page, "End turn").click()
    saved(page)
    page.locator(".roll-tile").first.click()
    expect(page.locator("#drawer")).to_contain_text("At the door")
    expect(page.locator("#ush-label")).to_have_value("")


def rolls_in_secret(page):
    later(page)
    with page.expect_response("**/act/"):
        page.locator("button[data-roll]").first.click()
    saved(page)
    return Roll.objects.latest("created_at").gm_only


def test_gm_only_is_the_same_in_every_tab_of_one_user_and_after_back(visit):
    live_table = LiveTable("d6")
    first = visit(live_table.player, tab(live_table, "skills"))
    second = first.context.new_page()
    second.goto(tab(live_table, "play"))
    shown, other = (page.locator("[data-switch=secret-rolls]") for page in (first, second))
    for pressed, on in (("true", True), ("false", False)):
        other.click()
        expect(shown).to_have_attribute("aria-pressed", pressed)
        assert rolls_in_secret(first) is on
    first.goto(tab(live_table, "log"))
    other.click()
    first.go_back()
    expect(shown).to_have_attribute("aria-pressed", "true")
    assert rolls_in_secret(first)

    cookies = client_for(live_table.fellow).cookies.items()
    site = {"url": first.evaluate("location.origin")}
    first.context.add_cookies([site | {"name": name, "value": one.value} for name, one in cookies])
    first.goto(live_table.brin.get_absolute_url())
    expect(shown).to_have_attribute("aria-pressed", "false")


def test_the_switches_work_without_storage(visit):
    live_table = LiveTable("d6")
    page = visit(live_table.player)
    page.add_init_script(NO_STORAGE)
    page.goto(tab(live_table, "skills"))
    assert not rolls_in_secret(page)
    page.locator("[data-switch=secret-rolls]").click()
    assert rolls_in_secret(page)


def test_real_dice_are_asked_for_a_stat_lines_roll(visit):
    live_table = LiveTable("d6")
    live_table.move("add-foe", kind="person", name="Guard")
    gm = visit(live_table.gm, live_table.url)
    button(gm, "Real dice").click()
    gm.get_by_label("More for Guard").click()
    button(gm, "Dodge").click()
    gm.locator("#real-dice input").fill("17")
    button(gm, "Record the roll").click()
    expect(gm.locator("#latest")).to_contain_text("Guard: Dodge 17.")


def test_the_enemy_panel_keeps_the_range_that_a_crewmate_flew_to(visit):
    live_table, ship = with_ship()
    pilot = live_table.access_to(live_table.brin)
    play.act(pilot, "station", fields_of({"station": "pilot"}))
    play.act(pilot, "ship-set", fields_of({"speed": 3}))
    play.act(pilot, "ship-enemy", fields_of({"range": "close"}))
    page = visit(live_table.player, tab(live_table, "ship"))
    page.route("**/*seen=*", lambda route: route.fulfill(status=204))
    play.act(pilot, "crew", fields_of({"subject": "fly-away"}))
    flown = build_of(ship).play["enemy"]["range"]
    page.locator("#enemy-advantage").check()
    saved(page)
    enemy = build_of(ship).play["enemy"]
    assert flown != "close" and (enemy["range"], enemy["advantage"]) == (flown, True)
    expect(page.locator(f"#enemy-{flown}")).to_be_checked()
    expect(page.locator("#notices .notice")).to_have_count(0)


def test_a_poll_updates_what_is_untouched_and_what_was_put_back(visit):
    live_table = LiveTable("ush")
    live_table.move("add-foe", kind="mooks", count=5)
    gm = visit(live_table.gm, live_table.url)
    gm.get_by_label("More for Mooks").click()
    gm.get_by_text("Set by hand").click()
    count, down, note = (gm.locator(f"#edit-1 [name={name}]") for name in ("count", "down", "note"))
    note.fill("Hold the door")
    count.fill("6")
    live_table.move("edit-foe", foe=1, count=9, down=2)
    expect(down).to_have_value("2")
    expect(count).to_have_value("6")
    count.fill("5")
    note.focus()
    expect(count).to_have_value("9")

    gm.route("**/*seen=*", lambda route: route.fulfill(status=204))
    live_table.move("drop", foe=1)
    gm.keyboard.press("Enter")
    saved(gm)
    foe = live_table.screen().encounter.foes[0]
    assert (foe.note, foe["count"], foe["down"]) == ("Hold the door", 9, 3)


def test_a_number_that_cannot_be_sent_is_put_back_and_the_page_says_so(visit):
    live_table = LiveTable("ush")
    page = visit(live_table.player, tab(live_table, "play"))
    box = page.locator("#ush-armour_rating")
    box.fill("99")
    box.blur()
    expect(page.locator("#notices")).to_contain_text("Not saved")
    expect(box).to_have_value("0")


def test_a_shared_sheet_shows_its_xp_on_a_phone_and_searches_the_book(visit):
    live_table, _ = with_ship()
    sharing.set_link(live_table.access_to(live_table.ansa), wanted=True)
    live_table.ansa.refresh_from_db()
    page = visit(None, f"/shared/{live_table.ansa.share_token}/play/ship/", width=390)
    expect(page.locator(".sheet-head dt").first).to_be_visible()
    expect(page.locator("#panel")).to_contain_text("shows this sheet alone")
    page.get_by_role("link", name="Search rules").click()
    page.get_by_label("Words to look up").fill("grit")
    expect(page.locator("#rules-search h3").first).to_have_text("Grit")
    assert faults_of(page) == []
