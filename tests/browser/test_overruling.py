"""A player's phone asks the GM's table to overrule a rule, in the game of tests/skirmish.py."""

from django.urls import reverse
from playwright.sync_api import expect

from characters.models import Roll
from tests.browser.pages import faults_of
from tests.characters.operations.attacks.brawl import Brawl
from tests.characters.operations.attacks.conftest import skirmish

__all__ = ["skirmish"]

# Drift's sheet has no button for it.
BRACE = """() => document.querySelector("#panel").insertAdjacentHTML(
    "afterbegin", '<button form="act" name="do" value="action=brace" data-roll>Brace</button>')"""


def test_dice_that_were_typed_once_count_when_the_gm_allows_it(visit, skirmish):
    brawl = Brawl()
    brawl.act(brawl.ansa, "strain", to=1)
    table = visit(brawl.gm, reverse("campaign-table", args=[brawl.campaign.pk]), width=1280)
    phone = visit(brawl.player, brawl.ansa.get_absolute_url(), width=390)
    phone.get_by_role("button", name="Real dice").click()
    phone.evaluate(BRACE)
    phone.get_by_role("button", name="Brace").click()
    phone.locator("#real-dice input").fill("5")
    phone.keyboard.press("Enter")

    expect(phone.locator("#notices")).to_contain_text("Only the fresh: They are strained.")
    expect(phone.locator("#real-dice")).to_be_hidden()
    assert faults_of(phone) == []
    phone.get_by_role("button", name="Ask the GM").click()
    expect(phone.locator("#incoming")).to_contain_text("You have asked the GM")
    expect(phone.locator("#notices .notice")).to_have_count(0)

    expect(table.locator("#appeals")).to_contain_text("Ansa asks you to overrule")
    assert faults_of(table) == []
    table.get_by_role("button", name="Allow").click()
    expect(phone.locator("#incoming")).to_contain_text("The GM allows it")
    assert faults_of(phone) == []
    phone.get_by_role("button", name="Go ahead").click()
    expect(phone.locator("#drawer h2")).to_contain_text("Brace")
    assert Roll.objects.values_list("summary", "real").get() == ("5", True)
    expect(table.locator("#appeals")).to_be_hidden()
