import re

import pytest
from playwright.sync_api import expect

from rulesets.d6.play.state import state_of
from tests.browser.pages import faults_of, saved
from tests.world import SMUGGLER, World, build_of

JEDI = SMUGGLER | {
    "force-attribute:force": "3D",
    "power:lightsaber-control": "1D",
    "power:telekinesis": "1D",
    "skill:lightsaber": "1D",
}
ADEPT = SMUGGLER | {
    "stat:force-sensitive": 1,
    "force-attribute:fortitude": "4D",
    "force-attribute:grace": "4D",
    "classic-power:control-pain": 1,
    "classic-power:resist-stun": 1,
}
LIGHTSABER = {"key": "weapon:lightsaber", "name": "Lightsaber"}


@pytest.fixture
def world(transactional_db):
    return World()


@pytest.fixture
def jedi(world):
    return world.active(JEDI, as_is=True, balances={"cp": 5}, gear=[LIGHTSABER])


def tab(character, key):
    return f"{character.get_absolute_url()}play/{key}/"


def press(page, name):
    page.get_by_role("button", name=name).first.click()
    saved(page)


def roll(within, name, dice):
    """Press a button on a page, or in a part of one, and type what the dice showed."""
    within.get_by_role("button", name=name).first.click()
    page = getattr(within, "page", within)
    page.locator("#real-dice input").fill(dice)
    with page.expect_response("**/act/**"):
        press(page, "Record the roll")


def with_real_dice(page):
    page.get_by_role("button", name="Real dice").click()
    return page


def take_a_hit(page, damage, resisted):
    page.locator(".standing-fold > summary").click()
    page.get_by_label("Damage rolled").fill(damage)
    press(page, "Take the hit")
    roll(page.locator("#drawer"), "Resist", resisted)


def test_a_power_kept_up_drops_with_a_wound_and_the_pools_fall(visit, world, jedi):
    page = with_real_dice(visit(world.player, tab(jedi, "force"), 390))
    roll(page, "Roll, keep up", "15")
    expect(page.locator("#drawer")).to_contain_text("Lightsaber Control is up")

    page.goto(tab(jedi, "play"))
    attack = page.locator("#attacks .offer", has_text="Lightsaber").locator(".why")
    expect(attack).to_have_text("5D+1")
    attack.click()
    expect(page.locator(":popover-open")).to_contain_text("Lightsaber Control")
    page.keyboard.press("Escape")

    take_a_hit(page, "14", "2 3 4")
    expect(page.locator("#drawer")).to_contain_text("Lightsaber Control dropped")
    expect(attack).to_have_text("3D+1")
    expect(page.locator("#at-work")).to_have_count(0)
    state = state_of(build_of(jedi))
    assert (state.wound, state.effects) == ("wounded", ())


def test_a_cp_softens_a_hit_through_the_ledger_and_undo_returns_it(visit, world, jedi):
    page = with_real_dice(visit(world.player, tab(jedi, "play")))
    take_a_hit(page, "14", "9")
    roll(page, "Spend 1 of 5 CP", "3")
    expect(page.locator(".condition")).to_have_text("Stunned")
    assert build_of(jedi).balances["cp"] == 4
    page.keyboard.press("Escape")
    press(page, "Undo")
    expect(page.locator(".condition")).to_have_text("Wounded")
    assert build_of(jedi).balances["cp"] == 5


def test_the_power_form_shows_its_difficulty_and_leads_to_damage(visit, world, jedi):
    page = with_real_dice(visit(world.player, tab(jedi, "force")))
    press(page, "Telekinesis")
    page.locator("select[name=use]").select_option("push")
    page.get_by_label("Extra targets").fill("2")
    page.get_by_label("Proximity").select_option("1")
    card = page.locator("#attacks-power-telekinesis")
    expect(card).to_contain_text("difficulty 16")
    roll(card, "Use: Telekinesis", "22")
    expect(page.locator("#drawer .question")).to_contain_text("3D")


def test_a_tafs_meld_is_rolled_step_by_step_and_survives_a_stun(visit, transactional_db):
    world = World(options={"force_system": "tafs"})
    adept = world.active(ADEPT, as_is=True)
    page = with_real_dice(visit(world.player, tab(adept, "force"), 390, "light"))
    page.locator("#method").select_option("meld")
    press(page, "Control Pain")
    press(page, "Resist Stun")
    assert faults_of(page) == []
    roll(page, "Roll step 1 of 5", "13")
    for step in ("Pain · Finesse", "Stun · Channeling", "Stun · Finesse", "Next: Melding"):
        roll(page, f"{step}, 4D", "13")
    page.keyboard.press("Escape")
    roll(page, "To the subconscious", "8")
    page.goto(tab(adept, "play"))
    page.locator("#condition > summary").click()
    press(page, "Take a stun")
    expect(page.locator("#at-work")).to_contain_text("Subconscious")


def test_a_classic_power_takes_its_difficulty_from_the_form_and_lands_on_a_target(
    visit, transactional_db
):
    world = World(options={"force_system": "classic"})
    skills = {"force-skill:control": "4D", "force-skill:alter": "6D"}
    traits = SMUGGLER | skills | {"stat:force-sensitive": 1, "classic-power:force-lightning": 1}
    page = visit(world.player, tab(world.active(traits, as_is=True), "force"), 390)
    press(with_real_dice(page), "Force Lightning")
    page.get_by_label("Proximity").select_option("1")
    expect(page.locator("#steps")).to_contain_text(re.compile(r"to reach\s+20"))
    roll(page.locator("#plan-dock"), "Roll", "20")
    page.keyboard.press("Escape")
    page.get_by_text("Target’s numbers and options").click()
    page.get_by_label("Their roll against the power").fill("9")
    page.get_by_label("Their roll to resist").fill("7")
    saved(page)
    assert faults_of(page) == []
    roll(page, "Use: Force Lightning", "21")
    roll(page.locator("#drawer .question"), "Roll", "12")
    expect(page.locator("#drawer .attack-verdict")).to_have_text("Wounded")


def test_a_crew_members_hull_roll_marks_the_ship_and_the_tab_links_to_it(visit, world, jedi):
    ship = world.active({"ship:x-wing": 1}, kind="ship", name="Kestrel", as_is=True, parent=jedi)
    page = with_real_dice(visit(world.player, tab(jedi, "ship"), 390))
    expect(page.locator("#helm .item", has_text="Evade")).to_contain_text("6D+2")
    take_a_hit(page, "20", "10")
    page.keyboard.press("Escape")
    shipyard = page.get_by_role("link", name="Shipyard")
    expect(shipyard).to_have_attribute("href", f"{ship.get_absolute_url()}advance/")
    page.get_by_role("link", name="Ship’s sheet").click()
    expect(page).to_have_url(re.compile(ship.get_absolute_url()))
    expect(page.locator(".condition")).to_have_text("Heavily damaged")
    assert faults_of(page) == []


@pytest.mark.parametrize(("width", "theme"), [(390, "light"), (1440, "dark")])
def test_every_tab_and_the_roll_are_accessible(visit, world, jedi, width, theme):
    world.active({"ship:y-wing": 1}, kind="ship", as_is=True, parent=jedi)
    page = visit(world.player, tab(jedi, "play"), width, theme)
    page.locator("#condition > summary").click()
    press(page, "Wounded")
    for card in ("situation", "by-hand"):
        page.locator(f"#{card} summary").click()
    assert faults_of(page) == []
    for key in ("skills", "ship", "force"):
        page.goto(tab(jedi, key))
        assert faults_of(page) == []
    press(page, "Roll, keep up")
    assert faults_of(page) == []


def test_points_that_a_request_reserves_cannot_go_on_a_roll(visit, world, jedi):
    world.ask(jedi, {"skill:blaster": "2D+1"})
    page = visit(world.player, tab(jedi, "play"))
    press(page, "Perception")
    expect(page.locator("#drawer")).to_contain_text("no Character Points free")
