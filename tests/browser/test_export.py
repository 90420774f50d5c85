from django.urls import reverse

from tests.browser.pages import faults_of
from tests.characters.exchange.printing.paper import pages, words
from tests.world import World

NAME = "Tessa Vane of the Outer Rim Territories and Beyond"


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path().read_bytes()


def test_a_player_copies_a_sheet_and_prints_it_and_the_party(visit):
    world = World()
    hero = world.active(name=NAME)
    _ = world.active(name="Dace Orlu", owner=world.fellow)
    page = visit(
        world.player,
        reverse("export", args=[hero.pk]),
        width=360,
        permissions=["clipboard-read", "clipboard-write"],
    )
    assert faults_of(page) == []
    page.get_by_role("button", name="Copy Markdown").click()
    assert page.evaluate("navigator.clipboard.readText()").startswith(f"## {NAME}\n")
    page.get_by_label("Letter").check()
    sheet = downloaded(page, page.get_by_role("button", name="Download PDF"))
    assert pages(sheet)[0].mediabox.width == 612

    page.emulate_media(color_scheme="light")
    page.get_by_role("link", name="Print the whole party").click()
    page.get_by_label(NAME).uncheck()
    assert faults_of(page) == []
    page.get_by_role("button", name="Make the PDF").click()
    text = words(downloaded(page, page.get_by_role("link", name="Download")))
    assert "Dace Orlu" in text
    assert "Tessa" not in text
