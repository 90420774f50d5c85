"""Typed words outlast a reload, a double tap counts once, and a script's error stops nothing."""

import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from characters.models import Character
from characters.operations import editing, sharing
from tests.browser.pages import faults_of, saved
from tests.browser.taps import double_tap, later
from tests.browser.test_habits import press, second_tab, typed_offline_and_closed
from tests.browser.test_play_presses import by_mouse_and_touch, device, tab
from tests.tabletop import GAMES, LiveTable
from tests.world import World, build_of, client_for

OFFER = "You typed this earlier"
NOTE_ERRORS = """() => {
    window.errors = [];
    addEventListener("error", (event) => {
        errors.push(event.error.message);
        event.preventDefault();
    });
}"""
FAULTS = {
    "done": "Holosheet.add({ method: 'GET', url: () => '/about/', done: fail })",
    "values": "Holosheet.add({ url: () => '/about/', values: fail })",
    "drawing": """const reply = XMLHttpRequest.prototype;
        const read = reply.getAllResponseHeaders;
        reply.getAllResponseHeaders = () => { reply.getAllResponseHeaders = read; fail() };
        document.dispatchEvent(new Event('holosheet:returned'))""",
}


@pytest.fixture
def world(live_server):
    return World()


def step_of(draft, step):
    return reverse("build-step", args=[draft.pk, step])


def kept(page, kind):
    return page.evaluate("(kind) => Holosheet.shelf(kind).names()", kind)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_script_error_is_reported_and_the_next_change_is_saved(visit, world, fault):
    draft = world.draft()
    page = visit(world.player, step_of(draft, "skills"))
    page.evaluate(NOTE_ERRORS)
    page.evaluate(f"() => {{ const fail = () => {{ throw new Error('Oh') }}; {FAULTS[fault]} }}")
    page.wait_for_function("() => errors.includes('Oh')")
    press(page, "Raise Dodge")
    saved(page)
    assert build_of(draft).rank("skill:dodge") == 1


def test_a_story_in_conflict_is_told_once_and_outlasts_its_tab(visit, world):
    draft = world.draft()
    page = visit(world.player, step_of(draft, "story"), width=390)
    editing.edit_draft(world.access_to(draft), [("story", "Theirs.")])
    page.get_by_label("Story", exact=True).fill("Mine.")
    expect(page.get_by_role("button", name="Keep mine")).to_be_visible()
    expect(page.get_by_text("was changed on another page")).to_have_count(1)
    page.close(run_before_unload=False)
    page = second_tab(page, step_of(draft, "story"))
    page.reload()
    expect(page.get_by_label(OFFER)).to_have_value("Mine.")
    assert Character.objects.get().story == "Theirs." and faults_of(page) == []
    press(page, "Bring it back")
    saved(page)
    assert Character.objects.get().story == "Mine." and kept(page, "leftover") == []


def test_a_refused_value_is_offered_to_its_own_user_until_discarded(visit, world, live_server):
    page = visit(world.player, step_of(world.draft(as_is=True), "skills"))
    page.get_by_label("Dodge", exact=True).fill("lots")
    expect(page.locator("#saved")).to_have_text("Not saved")
    for user, offers in ((world.gm, 0), (world.player, 1)):
        cookie = client_for(user).cookies["sessionid"].value
        page.context.add_cookies([{"name": "sessionid", "value": cookie, "url": live_server.url}])
        page.reload()
        expect(page.get_by_label(OFFER)).to_have_count(offers)
    press(page, "Discard it")
    assert kept(page, "leftover") == []


def test_a_stunt_that_was_not_added_holds_up_next_and_is_offered_back(visit):
    world = World("fate")
    draft = world.draft({})
    page = visit(world.player, step_of(draft, "stunts"))
    page.get_by_role("textbox", name="New stunt").fill("Ace")
    page.get_by_role("link", name="Next:").click()
    expect(page.locator("#notices")).to_contain_text("Not added: New stunt")
    page.get_by_role("link", name="Next:").click()
    expect(page.get_by_role("heading", level=1)).not_to_have_text("Stunts")
    page.goto(step_of(draft, "stunts"))
    press(page, "Bring it back")
    page.keyboard.press("Enter")
    saved(page)
    assert build_of(draft).rank("stunt:custom:Ace") == 1 and kept(page, "leftover") == []


def test_a_consequence_outlasts_a_change_of_tab(visit):
    live_table = LiveTable("fate")
    page = visit(live_table.player, live_table.ansa.get_absolute_url(), width=390)
    page.locator("#condition > summary").click()
    page.get_by_role("textbox", name="Mild consequence").first.fill("Winded")
    for name in ("Skills", "Play"):
        page.get_by_role("navigation", name="Sheet").get_by_role("link", name=name).click()
    press(page, "Bring it back")
    page.keyboard.press("Enter")
    saved(page)
    assert build_of(live_table.ansa).play["consequences"]["self/mild"]["text"] == "Winded"
    assert kept(page, "leftover") == []


@by_mouse_and_touch
def test_a_double_tap_turns_a_switch_on(visit, touch):
    live_table = LiveTable("d6")
    page = visit(live_table.player, tab(live_table, "skills"), **device(touch))
    switch = page.locator("[data-switch=secret-rolls]")
    double_tap(switch, touch)
    page.reload()
    expect(switch).to_have_attribute("aria-pressed", "true")


@by_mouse_and_touch
@pytest.mark.parametrize("target", ["box", "label"])
def test_a_double_tap_on_a_tick_box_counts_once_and_a_later_tap_again(visit, touch, target):
    world = World("eote")
    draft = world.draft({"obligation:debt": 6, "obligation:oath": 4})
    page = visit(world.player, step_of(draft, "obligation"), **device(touch))
    box = page.locator("[name='owe:obligation:debt']")
    label = page.locator(f"label[for='{box.get_attribute('id')}']")
    double_tap({"box": box, "label": label}[target], touch, between=lambda: saved(page))
    saved(page)
    expect(box).not_to_be_checked()
    assert build_of(draft).rank("obligation:debt") == 0
    later(page)
    box.check()
    saved(page)
    assert build_of(draft).rank("obligation:debt") == 5


def test_a_double_tap_on_a_notices_undo_picks_nothing_on_a_busy_device(visit, world):
    draft = world.draft()
    before = build_of(draft).traits
    page = visit(world.player, step_of(draft, "template"), **device(True))
    page.get_by_role("radio", name=re.compile("^Young Jedi")).check()
    scratch = page.get_by_role("radio", name=re.compile("^From scratch"))
    card = page.locator(".pick", has_text="Young Jedi")

    def a_card_is_slow_to_come_under_the_finger():
        expect(scratch).to_be_checked()
        card.evaluate("(card) => card.style.cssText = 'position: fixed; inset: 0; z-index: 99'")
        later(page)

    undo = page.locator("#notices").get_by_role("button", name="Undo")
    double_tap(undo, True, between=a_card_is_slow_to_come_under_the_finger)
    saved(page)
    expect(scratch).to_be_checked()
    assert build_of(draft).traits == before


@pytest.mark.parametrize("game", GAMES)
def test_no_status_widens_a_page_or_wraps_a_switch(visit, game):
    live_table = LiveTable(game)
    page = visit(live_table.player, width=360)
    advance = reverse("advance", args=[live_table.ansa.pk])
    for path in (live_table.ansa.get_absolute_url(), live_table.url, advance):
        page.goto(path)
        page.evaluate("document.fonts.ready")
        sizes = "[...document.querySelectorAll('[data-switch]')].map((one) => one.offsetWidth)"
        switches = page.evaluate(sizes)
        for text in ("Saved", "Saving…", "Still sending…", "Not saved. Retrying…"):
            page.evaluate("(text) => Holosheet.show('failed', text)", text)
            assert page.evaluate("document.documentElement.scrollWidth") == 360
            assert page.evaluate(sizes) == switches
            assert page.locator("#saved").evaluate("(it) => it.scrollWidth <= it.clientWidth")
            assert page.locator(".top").bounding_box()["height"] == 52


def test_a_page_that_predates_a_recovered_change_says_so(visit, world):
    page = visit(world.player, step_of(world.draft(), "story"))
    typed_offline_and_closed(page, "She owes everyone.")
    page = second_tab(page, reverse("characters"))
    expect(page.locator("#recovered")).to_contain_text("shows things as they were before")
    page.get_by_role("link", name="Reload").click()
    expect(page.locator("#recovered")).to_be_empty()


def test_controls_that_do_nothing_look_so(visit):
    live_table = LiveTable("fate")
    sharing.set_link(live_table.access_to(live_table.ansa), wanted=True)
    live_table.ansa.refresh_from_db()
    page = visit(None, f"/shared/{live_table.ansa.share_token}/")
    for control in ("button.box", ".slot [type=text]"):
        expect(page.locator(control).first).to_have_css("background-image", re.compile("gradient"))
    page = visit(live_table.player, reverse("advance", args=[live_table.ansa.pk]))
    expect(page.locator("#undo [name=redo]")).to_have_css("opacity", "0.45")


@pytest.mark.parametrize("place", ["inbox", "overview"])
def test_a_note_and_a_waiver_stay_on_their_card_until_it_is_decided(visit, world, place):
    bram = world.active(name="Bram")
    world.award(bram, cp=5)
    bent = world.ask(bram, {"skill:dodge": "0D+2"}, ask_waiver=True)
    other = world.ask(world.active(name="Nyx"), {"skill:dodge": "0D+1"})
    paths = {"inbox": reverse("inbox"), "overview": world.campaign.get_absolute_url()}
    page = visit(world.gm, paths[place])
    card = page.locator(f"#request-{bent.pk}")
    card.get_by_label("Note to Bram").fill("Just this once.")
    card.get_by_label("Waive this").check()
    page.locator(f"#request-{other.pk}").get_by_role("button", name="Approve").click()
    expect(page.locator(f"#request-{other.pk}")).to_have_count(0)
    expect(card.get_by_label("Note to Bram")).to_have_value("Just this once.")
    expect(card.get_by_label("Waive this")).to_be_checked()
    later(page)
    card.get_by_role("button", name="Approve").click()
    expect(card).to_have_count(0)
    page.wait_for_load_state()
    bent.refresh_from_db()
    assert (bent.status, bent.answer) == ("approved", "Just this once.")
    assert kept(page, "answer") == []
