"""Edge's gear on a phone: fitting and modding, a grenade's Undo, and a GM's own attachment."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from characters.queries.rules_revisions import rules_of
from tests.browser.pages import faults_of, saved
from tests.browser.test_eote import press
from tests.rulesets.eote.gear.kit import MECHANIC
from tests.rulesets.eote.scenes import EOTE, PILOT
from tests.world import World, build_of

GEAR = [
    {"key": "weapon:frag-grenade", "name": "Frag Grenade"},
    {"key": "weapon:blaster-rifle", "name": "Blaster Rifle"},
    {"key": "attachment:augmented-spin-barrel", "name": "Augmented Spin Barrel"},
]


@pytest.fixture
def world(transactional_db):
    return World("eote")


def test_a_barrel_is_fitted_and_modded_and_a_thrown_grenade_comes_back_with_undo(world, visit):
    tessa = world.active(PILOT | MECHANIC, as_is=True, gear=GEAR, balances={"credits": 500})
    home = tessa.get_absolute_url()
    page = visit(world.player, f"{home}play/gear/?item=Blaster+Rifle", width=390)
    press(page, "Fit Augmented Spin Barrel")
    expect(page.locator(".eote-next")).to_contain_text("100 cr, Mechanics at Hard")
    assert faults_of(page) == []
    press(page, "Try Damage +1")
    expect(page.locator("#tray")).to_contain_text("Failure loses this mod for good")
    assert faults_of(page) == []
    page.get_by_role("button", name="Close the pool builder").click()
    saved(page)
    page.get_by_role("button", name="Real dice").click()
    press(page, "Try Damage +1")
    page.get_by_role("button", name="Pay 100 and roll").click()
    page.locator("#real-dice input").fill("1s")
    press(page, "Record the roll")
    expect(page.locator("#drawer")).to_contain_text("is installed on Augmented Spin Barrel")
    expect(page.locator("#tray")).to_have_count(0)
    assert EOTE.gear.damage(build_of(tessa))["Blaster Rifle"] == 11

    page.goto(f"{home}play/play/")
    page.get_by_role("button", name="Real dice").click()
    press(page, "Attack with Frag Grenade")
    assert [item.name for item in build_of(tessa).gear] == ["Blaster Rifle"]
    page.keyboard.press("Escape")
    press(page, "Undo")
    assert [item.name for item in build_of(tessa).gear] == ["Frag Grenade", "Blaster Rifle"]


def test_a_gm_brews_an_attachment_seeing_only_the_columns_that_a_mod_reads(world, visit):
    url = reverse("campaign-homebrew-entry", args=[world.campaign.pk, "attachment"])
    page = visit(world.gm, url, width=390)
    page.get_by_label("Name", exact=True).fill("Bayonet")
    page.get_by_role("button", name="Add to Mod options").click()
    row = page.locator("#id_options .brew-row")
    expect(row.locator("[name='options.2']")).to_be_hidden()
    row.locator("[name='options.0']").select_option("quality")
    row.locator("[name='options.2']").select_option("vicious")
    assert faults_of(page) == []
    page.get_by_role("button", name="Review changes").click()
    expect(page.get_by_text("Vicious +1")).to_be_visible()
    page.locator("button[value=save]").click()
    page.wait_for_load_state()
    world.campaign.refresh_from_db()
    (bayonet,) = rules_of(world.campaign.rules_id).homebrew
    assert [(one.id, one.amount, one.times) for one in bayonet.options] == [
        ("quality:vicious", 1, 1)
    ]
