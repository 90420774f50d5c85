from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.pages import faults_of
from tests.characters.views.rules.homebrew_forms import Gm
from tests.world import World


def test_a_gm_brews_a_species_on_a_phone_and_a_player_looks_it_up(transactional_db, visit):
    world = World()
    gm = Gm(world)
    page = visit(world.gm, gm.url("homebrew") + "?kind=species", width=360, theme="light")
    assert faults_of(page) == []
    page.get_by_role("link", name="Copy Wookiee").click()
    page.get_by_label("Name", exact=True).fill("Talz")
    page.locator("#id_traits").get_by_role("button", name="Remove this row").first.click()
    page.get_by_role("button", name="Add to Skills that start").click()
    page.locator("#id_doubled").get_by_label("Skill").first.select_option("survival")
    assert faults_of(page) == []
    page.get_by_role("button", name="Review changes").click()
    page.get_by_label("Reason").fill("We are going to Alzoc III.")
    assert faults_of(page) == []
    page.get_by_role("button", name="Save house rules").click()
    expect(page.get_by_role("button", name="Remove Talz")).to_be_visible()
    (talz,) = gm.rules.homebrew
    assert (talz.doubled, len(talz.traits)) == (("survival",), 1)

    page = visit(world.player, reverse("build-step", args=[world.draft().pk, "story"]))
    page.get_by_label("Name", exact=True).press("/")
    dialog = page.get_by_role("dialog", name="The rules in force")
    expect(dialog).to_be_hidden()
    page.get_by_label("Name", exact=True).blur()
    page.keyboard.press("/")
    page.keyboard.type("talz")
    expect(dialog.get_by_role("listitem")).to_contain_text(["Homebrew"])
    assert faults_of(page) == []
    page.keyboard.press("Escape")
    expect(dialog).to_be_hidden()
