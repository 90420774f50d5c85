"""A GM makes an adversary, prepares an encounter, and runs it with its match-ups in view."""

from playwright.sync_api import expect

from characters.operations import play
from rulesets.core.play import Params
from tests.browser.pages import faults_of
from tests.prepared import guarded_dock
from tests.tabletop import LiveTable


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_an_adversary_goes_from_the_editor_to_the_table_on_a_phone(visit):
    table = LiveTable("d6")
    page = visit(table.gm, table.campaign.get_absolute_url(), width=390)
    page.get_by_role("link", name="Prepare").click()
    page.get_by_text("New adversary").click()
    page.locator("#library .menu a").first.click()
    page.get_by_label("Name", exact=True).fill("Bouncer")
    for row, (weapon, damage) in enumerate([("Cosh", "3D"), ("Scattergun", "six dice")]):
        page.locator("summary:visible", has_text="Add a weapon").click()
        page.locator(f"[name=weapon-{row}-name]").fill(weapon)
        page.locator(f"[name=weapon-{row}-damage]").fill(damage)
    press(page, "Save")
    expect(page.locator("[aria-invalid]")).to_have_value("six dice")
    assert faults_of(page) == []
    page.locator("[aria-invalid]").fill("6d")
    press(page, "Save")

    page.get_by_label("Name of a new encounter").fill("The cantina")
    press(page, "Create")
    page.get_by_label("Adversary or NPC").select_option(label="Bouncer")
    page.get_by_label("Copies").fill("2")
    press(page, "Add")
    expect(page.get_by_role("row", name="Ansa")).to_contain_text("Scattergun")
    assert faults_of(page) == []
    page.get_by_role("link", name="Prepare").click()
    press(page, "Start The cantina")
    expect(page.get_by_role("heading", name="The cantina")).to_be_visible()
    page.go_back()
    page.reload(wait_until="load")
    expect(page.get_by_role("button", name="Send in The cantina")).to_be_visible()
    assert [foe.name for foe in table.screen().encounter.foes] == ["Bouncer 1", "Bouncer 2"]


def test_the_tables_match_ups_follow_the_fight_and_not_the_rolls(visit):
    table = LiveTable("d6")
    guarded_dock(table)
    page = visit(table.gm, table.url)
    fetched = []
    page.on("request", lambda request: "/match-ups/" in request.url and fetched.append(request))
    page.get_by_role("link", name="Add", exact=True).click()
    press(page, "Start Dock Nine")
    columns = page.locator("#match-ups").get_by_role("columnheader")
    expect(columns).to_have_text(["Dock Guard"])

    page.get_by_role("link", name="Add", exact=True).click()
    page.get_by_label("From the library").select_option(label="Stormtrooper")
    page.get_by_label("Copies").first.fill("3")
    assert faults_of(page) == []
    press(page, "Bring in hidden")
    expect(columns).to_have_text(["Dock Guard", "Stormtrooper"])
    assert [foe.hidden for foe in table.screen().encounter.foes] == [False] * 2 + [True] * 3

    before = len(fetched)
    play.act(table.access_to(table.ansa), "roll", Params({"pool": "skill:search"}))
    expect(page.locator("#screen-log")).to_contain_text("Search")
    expect(columns).to_have_count(2)
    assert len(fetched) == before
