"""Building and advancing D6 characters and ships, as a player does."""

import pytest
from playwright.sync_api import expect

from characters.models import AdvanceRequest
from characters.operations.rules import revise_campaign
from tests.browser.pages import faults_of, saved
from tests.rulesets.d6.people import ADEPT, CLASSIC, SMUGGLER, TAFS
from tests.world import World, build_of

pytestmark = pytest.mark.django_db(transaction=True)


def row(page, name):
    return page.locator(".row:not(.adder)").filter(has=page.get_by_text(name, exact=True))


def step(page, name):
    page.get_by_role("navigation", name="Steps").get_by_role("link", name=name).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)


def press(page, name, times=1):
    for _ in range(times):
        page.get_by_role("button", name=name, exact=True).click()
    saved(page)


def send(page, world):
    """Send the basket, and have the GM approve it."""
    step(page, "Review")
    with page.expect_navigation():
        page.get_by_role("button", name="Send to your GM").click()
    world.approve(AdvanceRequest.objects.get(status="pending"))


def test_a_jedi_is_built_on_a_phone_with_a_specialization_and_a_locked_power(visit):
    world = World("d6")
    jedi = world.draft(ADEPT)
    page = visit(world.player, jedi.get_absolute_url() + "build/force/", width=390)
    press(page, "Raise Force", 4)
    expect(row(page, "Force").locator(".sum")).to_have_text("2D")

    step(page, "Skills")
    page.locator(".adder select").select_option(label="Blaster")
    page.locator(".adder input").fill("Heavy pistol")
    page.locator(".adder button").click()
    press(page, "Raise Blaster", 2)
    expect(row(page, "Blaster: Heavy pistol").locator(".sum")).to_have_text("4D+2")
    assert faults_of(page) == []

    step(page, "Powers")
    expect(row(page, "Telepathy")).to_contain_text("Needs Life Sense trained to 3D")
    row(page, "Telepathy").get_by_role("button", name="Add with what it needs").click()
    expect(row(page, "Life Sense").locator(".sum")).to_have_text("3D")
    assert faults_of(page) == []
    stored = build_of(jedi)
    assert (stored.rank("power:life-sense"), stored.rank("power:telepathy")) == (3, 1)
    assert stored.rank("specialization:blaster:Heavy pistol") == 5


def test_a_veteran_is_typed_from_paper(visit):
    world = World("d6")
    veteran = world.draft(SMUGGLER, as_is=True)
    page = visit(world.player, veteran.get_absolute_url() + "build/skills/", theme="light")
    dodge = page.get_by_label("Dodge", exact=True)
    dodge.fill("seven")
    dodge.press("Enter")
    expect(row(page, "Dodge")).to_contain_text("is not a die code")
    dodge.fill("7d + 2")
    dodge.press("Enter")
    expect(row(page, "Dodge").locator(".sum")).to_have_text("7D+2")
    assert build_of(veteran).rank("skill:dodge") == 13


def test_a_pip_of_finesse_pays_for_a_power_in_the_basket(visit):
    world = World("d6", {"force_system": "tafs"})
    adept = world.active(TAFS)
    page = visit(world.player, adept.get_absolute_url() + "advance/powers/")
    expect(row(page, "Telekinesis").locator(".price")).to_have_text("5 CP")
    press(page, "Raise Finesse")
    expect(row(page, "Telekinesis").locator(".price")).to_have_text("0 CP")
    page.get_by_label("Telekinesis", exact=True).check()
    saved(page)
    send(page, world)
    stored = build_of(adept)
    assert (stored.rank("classic-power:telekinesis"), stored.balances["cp"]) == (1, 3)


def test_a_classic_character_converts_in_one_request(visit):
    world = World("d6", {"force_system": "classic"})
    powers = {"classic-power:control-pain": 1, "classic-power:resist-stun": 1}
    jedi = world.active(CLASSIC | powers)
    revise_campaign(world.gm_access, world.game.rules(), "", world.campaign.rules_id)
    page = visit(world.player, jedi.get_absolute_url() + "advance/", width=390)
    expect(page.locator("main")).to_contain_text("Control 1D + Sense 1D becomes Force 2D")
    expect(row(page, "Resist Stun")).to_contain_text("no such power")
    press(page, "Convert")
    send(page, world)
    stored = build_of(jedi)
    assert (stored.rank("force-attribute:force"), stored.keys("power")) == (6, ["control-pain"])
    assert (stored.keys("classic-power"), stored.balances["cp"]) == ([], 5)


def test_a_pilot_pays_for_work_on_the_ship(visit):
    world = World("d6")
    pilot = world.active(SMUGGLER)
    world.award(pilot, credits=20_000)
    ship = world.active({"ship:yt-1300": 1}, kind="ship", parent=pilot, name="Second Chance")
    page = visit(world.player, ship.get_absolute_url() + "advance/", width=390)
    press(page, "Raise Hull")
    page.get_by_label("Shields", exact=True).select_option("part:shields-1d")
    saved(page)
    assert faults_of(page) == []
    send(page, world)
    assert build_of(ship).traits == {"ship:yt-1300": 1, "improvement:hull": 1, "part:shields-1d": 1}
    assert build_of(pilot).balances["credits"] == 1000 + 20_000 - 10_000 - 4000
