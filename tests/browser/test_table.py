"""The table in a browser: polling, forms being edited, attacks, and how it fits a screen."""

import pytest
from playwright.sync_api import expect

from characters.models import Character
from characters.operations import play
from characters.operations.encounter import undo_move
from tests.browser.pages import faults_of, saved
from tests.tabletop import GAMES, LiveTable, fields_of

LONG = "Wwwwwwwwwwwwwwwwwwwwwwwwwwwwww Kessaranne-Dunmarr of Orvash"
SMALL_TARGETS = """[...document.querySelectorAll(
  ':is(#screen, #drawer) :is(button:not(.why), .button, summary, select, [type=text], .check)'
)].filter((one) => one.checkVisibility({ visibilityProperty: true }) && one.offsetHeight < 44)
  .map((one) => one.outerHTML.slice(0, 80))"""
# The words that are drawn over two lines, of those that are not cut short.
BROKEN_WORDS = """() => {
  const broken = [];
  const texts = document.createTreeWalker(document.getElementById('rows'), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    for (const word of texts.currentNode.data.matchAll(/[A-Za-z]{2,}/g)) {
      const range = new Range();
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      const lines = new Set([...range.getClientRects()].map((box) => Math.round(box.top)));
      if (lines.size > 1) broken.push(word[0]);
    }
  }
  return broken;
}"""
HIDE = """(hidden) => {
  Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
  document.dispatchEvent(new Event('visibilitychange'));
}"""


def open_dialog(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    expect(page.locator("#drawer")).to_be_visible()


def test_polling_never_disturbs_a_form_being_edited(visit):
    live_table = LiveTable("ush")
    for name in ("Scouts", "Troopers"):
        live_table.move("add-foe", kind="mooks", name=name, rating=1)
    gm = visit(live_table.gm, live_table.url)
    open_dialog(gm, "More for Troopers")
    gm.get_by_text("Set by hand").click()
    note = gm.get_by_label("Note, for GMs")
    note.press_sequentially("Hold the door")
    for _ in "door":
        note.press("ArrowLeft")

    # Elsewhere, a player is hurt, the row ahead goes, a fight starts, and this very group changes.
    play.act(live_table.access_to(live_table.ansa), "damage", fields_of({"amount": 1}))
    live_table.move("remove-foe", foe=1)
    live_table.move("start")
    live_table.move("drop", foe=2)
    expect(gm.locator("#drawer")).to_contain_text("4 of 5 standing")
    expect(gm.locator("#row-2 .health")).to_have_text("4 of 5 standing")
    expect(gm.locator(f"#row-{live_table.ansa.pk} .hurt")).to_be_visible()

    gm.keyboard.type("blast ")
    expect(note).to_have_value("Hold the blast door")
    gm.keyboard.press("Enter")
    expect(gm.locator("#drawer")).to_be_hidden()
    open_dialog(gm, "Add")
    adding = gm.locator("#add-pilots")
    adding.locator("summary").first.click()
    adding.get_by_label("Start from").select_option(label="Vulture Droid")
    adding.get_by_role("button", name="Add hidden").click()
    expect(gm.locator("#group-of-unseen")).to_contain_text("Vulture Droid")
    group, wing = live_table.screen().encounter.foes
    assert (group.note, group["down"]) == ("Hold the blast door", 1)
    assert (wing.name, wing["thrust"], wing["armour"], wing.hidden) == ("Vulture Droid", 6, 1, True)


def test_an_attacks_odds_follow_its_options_and_its_result_can_be_undone_from_the_log(visit):
    live_table = LiveTable("d6")
    live_table.move("add-foe", kind="person", name="Guard", attack="9D")
    gm = visit(live_table.gm, live_table.url)
    drawer = gm.locator("#drawer")
    open_dialog(gm, "Attack with Guard")
    drawer.get_by_role("link", name="Brin").click()
    expect(drawer.locator("[aria-current]")).to_have_text("Brin")
    drawer.get_by_label("Actions").fill("2")
    drawer.get_by_label("Actions").blur()
    expect(drawer.locator(".pool-shown")).to_have_text("8D")
    drawer.get_by_role("button", name="Attack with").click()
    expect(gm.locator("#row-1")).to_contain_text("Waits for Brin")
    drawer.get_by_role("button", name="Take it").click()
    expect(gm.locator("#waiting")).to_be_hidden()
    gm.keyboard.press("Escape")
    entry = gm.locator("#log-list > li").first
    entry.get_by_role("button", name="Undo").click()
    expect(entry).to_contain_text("Undone by the GM")
    expect(gm.locator(f"#row-{live_table.brin.pk} .health")).to_have_text("Healthy")


def test_a_hidden_tab_does_not_poll_and_catches_up_as_does_one_that_came_back(visit):
    live_table = LiveTable("d6")
    live_table.move("add-foe", kind="person", name="Guard", copies=2)
    live_table.move("start", party=9, foes=5)
    page = visit(live_table.gm, "", back_cache=True)
    page.clock.install()
    page.goto(live_table.url)
    polls = []
    page.evaluate(HIDE, True)
    page.wait_for_function("() => !Holosheet.jobs.length")
    page.on("request", lambda request: "seen=" in request.url and polls.append(request))
    live_table.move("move-up", who="foes")
    page.clock.run_for(10_000)
    assert page.evaluate("Holosheet.jobs.length") == 0
    assert polls == []
    page.evaluate(HIDE, False)
    expect(page.locator("#rows h3").first).to_have_text("The enemy")

    page.get_by_role("link", name="Ansa", exact=True).click()
    page.wait_for_url("**/characters/**")
    live_table.move("hide-foe", foe=1, hidden=1)
    live_table.move("copy-foe", foe=2)
    undo_move(live_table.gm_access, live_table.screen().stored.moves)
    page.go_back(wait_until="commit")
    expect(page.locator("#log-list > li").first).to_contain_text("Undone")
    fresh = visit(live_table.gm, live_table.url)
    for part in ("#roster", "#screen-log"):
        assert page.locator(part).inner_text() == fresh.locator(part).inner_text()


def test_real_initiative_dice_move_a_slot(visit):
    live_table = LiveTable("eote")
    live_table.move("add-foe", kind="minions", name="Troopers")
    live_table.move("start")
    gm = visit(live_table.gm, f"{live_table.url}order/")
    gm.locator("#score-who").select_option(label="Troopers")
    gm.locator("#score-successes").fill("9")
    gm.keyboard.press("Enter")
    expect(gm.locator("#order > li").first).to_contain_text("Rolled by Troopers")
    expect(gm.locator("#slots > li").first).to_have_text("Enemy")


def test_end_asks_first_and_can_be_undone(visit):
    live_table = LiveTable("d6")
    live_table.move("add-foe", kind="person", name="Guard")
    live_table.move("start")
    gm = visit(live_table.gm, live_table.url)
    gm.once("dialog", lambda question: question.dismiss())
    gm.locator("#end-encounter").click()
    gm.wait_for_timeout(600)
    assert live_table.screen().encounter.round == 1
    gm.once("dialog", lambda question: question.accept())
    gm.locator("#end-encounter").click()
    expect(gm.locator("#row-1")).to_have_count(0)
    gm.locator("#log-list").get_by_role("button", name="Undo").click()
    expect(gm.locator("#row-1")).to_contain_text("Guard")


def test_a_lost_reply_is_retried_and_counts_once(visit):
    live_table = LiveTable("fate")
    live_table.move("start")
    gm = visit(live_table.gm, live_table.url, width=390)
    gm.route("**/act/**", lambda route: (route.fetch(), route.abort()), times=1)
    gm.get_by_role("button", name="Next", exact=True).click()
    saved(gm)
    expect(gm.locator("#latest")).to_contain_text("Exchange 1: Brin")
    gm.get_by_role("button", name="Undo the last move").click()
    expect(gm.locator("#latest")).to_contain_text("Exchange 1: Ansa")


@pytest.mark.parametrize("game", GAMES)
def test_ten_rows_fit_a_laptop_and_everything_suits_a_phone_and_a_tablet(visit, game):
    live_table = LiveTable(game)
    kind = live_table.screen().kinds[0].key
    live_table.move("add-foe", kind=kind, name="Guard", copies=6)
    live_table.move("add-foe", kind=kind, name="Lurker", hidden=1)
    live_table.move("add-npc", npc=live_table.npc("Warden").pk, hidden=1)
    live_table.move("start")
    gm = visit(live_table.gm, live_table.url, width=1280, theme="light")
    gm.set_viewport_size({"width": 1280, "height": 720})
    expect(gm.locator(".screen-row").nth(9)).to_be_in_viewport(ratio=1)

    Character.objects.filter(pk=live_table.ansa.pk).update(name=LONG)
    live_table.move("edit-foe", foe=1, name=LONG)
    expect(gm.locator("#row-1")).to_contain_text("Orvash")
    for width in (1280, 900, 320):
        gm.set_viewport_size({"width": width, "height": 720})
        assert gm.evaluate("document.documentElement.scrollWidth") == width
        assert gm.evaluate(BROKEN_WORDS) == [], width
    assert faults_of(gm) == []
    for name in ("Attack with Guard 2", "Hit Brin", "More for Guard 3", "Add"):
        open_dialog(gm, name)
        gm.evaluate(
            "document.querySelectorAll('#drawer details').forEach((one) => (one.open = true))"
        )
        assert gm.evaluate(SMALL_TARGETS) == [], name
        assert gm.evaluate("drawer.scrollWidth <= drawer.clientWidth"), name
        assert game != "d6" or faults_of(gm) == []
        gm.keyboard.press("Escape")
    assert faults_of(visit(live_table.player, live_table.url, width=360)) == []
