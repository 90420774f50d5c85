"""The table in a browser: polling, forms being edited, and every pane on a phone."""

import re

import pytest
from playwright.sync_api import expect

from characters.models import Character
from characters.operations import play
from tests.browser.pages import faults_of, saved
from tests.tabletop import GAMES, LiveTable, fields_of

LONG = "Wwwwwwwwwwwwwwwwwwwwwwwwwwwwww Kessaranne-Dunmarr of Orvash"
SMALL_TARGETS = """[...document.querySelectorAll(
  '#screen :is(button, summary, select, [type=text], .check), .screen-tabs label'
)].filter((one) => one.checkVisibility({ visibilityProperty: true }) && one.offsetHeight < 44)
  .map((one) => one.outerHTML.slice(0, 80))"""


def test_polling_never_disturbs_a_form_being_edited(visit):
    live_table = LiveTable("ush")
    for name in ("Scouts", "Troopers"):
        live_table.move("add-foe", kind="mooks", name=name, rating=1)
    gm = visit(live_table.gm, live_table.url)
    troopers = gm.locator("#foe-2")
    adding = gm.locator("#add-pilots")
    gm.get_by_label("Who is best at").last.select_option(label="Stealth")
    troopers.get_by_label("Successes", exact=True).fill("3")
    troopers.get_by_label("Ignores armour rating").check()
    adding.locator("summary").click()
    adding.get_by_label("Start from").select_option(label="Vulture Droid")
    troopers.get_by_text("Set by hand").click()
    note = troopers.get_by_label("Note, for GMs")
    note.press_sequentially("Hold the door")
    for _ in "door":
        note.press("ArrowLeft")

    # Elsewhere, a player is hurt, the card ahead goes, a fight starts, and this very group changes.
    play.act(live_table.access_to(live_table.ansa), "damage", fields_of({"amount": 1}))
    live_table.move("remove-foe", foe=1)
    live_table.move("start")
    live_table.move("drop", foe=2)
    expect(troopers.locator(".health")).to_have_text("4 of 5 standing")
    expect(gm.locator(f"#card-{live_table.ansa.pk} .health")).to_have_class("health hurt")

    gm.keyboard.type("blast ")
    expect(note).to_have_value("Hold the blast door")
    expect(gm.locator("#best-skill")).to_have_value("stealth")
    expect(gm.locator("#best-list")).to_contain_text("Stealth")
    gm.keyboard.press("Enter")
    saved(gm)
    troopers.get_by_role("button", name=re.compile("^Hit")).click()
    adding.get_by_role("button", name="Add hidden").click()
    expect(gm.locator("#foe-3")).to_be_visible()
    expect(troopers.get_by_label("Successes", exact=True)).to_have_value("")
    group, wing = live_table.screen().encounter.foes
    assert (group.note, group["down"]) == ("Hold the blast door", 2)
    assert (wing.name, wing["thrust"], wing["armour"], wing.hidden) == ("Vulture Droid", 6, 1, True)


def test_a_lost_reply_is_retried_and_counts_once(visit):
    live_table = LiveTable("fate")
    live_table.move("start")
    gm = visit(live_table.gm, live_table.url, width=390)
    gm.route("**/act/**", lambda route: (route.fetch(), route.abort()), times=1)
    gm.get_by_role("button", name="Next", exact=True).click()
    saved(gm)
    expect(gm.locator("#latest")).to_contain_text("Exchange 1: Brin")
    gm.get_by_role("button", name="Undo").click()
    expect(gm.locator("#latest")).to_contain_text("Exchange 1: Ansa")


@pytest.mark.parametrize("game", GAMES)
def test_every_pane_suits_a_phone_and_a_tablet(visit, game):
    live_table = LiveTable(game)
    Character.objects.filter(pk=live_table.ansa.pk).update(name=LONG)
    live_table.move("add-foe", kind=live_table.screen().kinds[0].key, name=LONG)
    live_table.move("add-npc", npc=live_table.npc("Warden").pk)
    live_table.move("start")
    gm = visit(live_table.gm, live_table.url, width=360, theme="light")
    gm.evaluate("document.querySelectorAll('#screen details').forEach((one) => (one.open = true))")
    gm.get_by_role("radio", name="Who is best").check()
    gm.get_by_role("button", name=re.compile("^Roll.*Brin")).click()
    gm.get_by_role("button", name="Close the roll").click()
    for pane in ("Party", "Who is best", "Encounter", "Log"):
        gm.get_by_role("radio", name=pane).check()
        assert gm.evaluate("document.documentElement.scrollWidth") == 360, pane
        assert gm.evaluate(SMALL_TARGETS) == [], pane
    gm.locator("#log-list a").click()
    expect(gm.locator("#drawer")).to_be_visible()
    gm.keyboard.press("Escape")
    gm.set_viewport_size({"width": 900, "height": 768})
    assert faults_of(gm) == []
    assert faults_of(visit(live_table.player, live_table.url, width=360)) == []
