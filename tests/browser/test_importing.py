import time

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from characters.models import Character
from tests.browser.pages import faults_of
from tests.jobs import do_jobs
from tests.rulesets.core.importing.samples import DATA_SET, STAT_BLOCK, zipped
from tests.world import World, build_of

DOUBLE_TAP = 0.55  # seconds, after which a press is a new one
DROP = """text => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "sheet.txt"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


@pytest.mark.parametrize(("width", "theme"), [(360, "dark"), (1440, "light")])
def test_a_stranger_drops_a_sheet_matches_a_name_and_imports_it(visit, width, theme):
    page = visit(None, reverse("import"), width, theme)
    assert not faults_of(page)
    page.evaluate(DROP, STAT_BLOCK.replace("Con", "Sabacc").replace("Calloway", "W" * 80))
    page.get_by_role("button", name="Preview").click()
    page.locator("#matches").get_by_label("Sabacc").select_option(label="Gambling")
    assert not faults_of(page)
    page.get_by_role("button", name="Update the sheet").click()
    expect(page.locator("#sheet")).to_contain_text("Gambling 4D")
    time.sleep(DOUBLE_TAP)
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("is imported as a draft")).to_be_visible()
    assert build_of(Character.objects.get()).rank("skill:gambling") == 3


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])
def test_a_part_is_reassigned_on_a_phone_and_back_imports_nothing_more(visit, scripts):
    world = World()
    page = visit(world.player, reverse("import"), 390, java_script_enabled=scripts)
    page.get_by_label("Or paste a sheet").fill(STAT_BLOCK + "Notes:\nSlippery 6D+1\n")
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("Name", exact=True).fill("Rhée the Bold")
    part = page.locator("#source").get_by_role("button", name="Slippery 6D+1")
    expect(part).to_contain_text("Left over")
    assert part.bounding_box()["height"] >= 44
    part.click()
    editor = page.get_by_role("dialog", name="What is this?")
    expect(editor.locator("blockquote")).to_have_text("Slippery 6D+1")
    time.sleep(DOUBLE_TAP)
    editor.get_by_text("A skill or attribute…").click()
    assert not (scripts and faults_of(page))
    editor.get_by_label("A skill or attribute").select_option(label="Sneak")
    editor.get_by_role("button", name="Reassign").click()
    expect(part).to_contain_text("as you said")
    expect(part).to_be_in_viewport()
    expect(page.locator("#sheet")).to_contain_text("Sneak 6D+1")
    for _ in range(2):
        time.sleep(DOUBLE_TAP)
        page.get_by_role("button", name="Import", exact=True).click()
        page.wait_for_url("**/review/")
        page.go_back()
    character = Character.objects.get()
    assert (character.name, build_of(character).rank("skill:sneak")) == ("Rhée the Bold", 10)


def test_a_gm_adds_a_data_set_and_sees_its_progress_and_report(visit):
    world = World("eote")
    page = visit(world.gm, reverse("campaign-data-set", args=[world.campaign.pk]), 360)
    chosen = {"name": "data.zip", "mimeType": "application/zip", "buffer": zipped(DATA_SET)}
    page.get_by_label("Drop the zip here").set_input_files(chosen)
    page.get_by_role("button", name="Add to the campaign").click()
    expect(page.get_by_text("9 entries are now in")).to_be_visible()
    page.reload()
    expect(page.get_by_text("9 entries are now in")).to_be_visible()
    assert not faults_of(page)


def test_a_jobs_page_says_when_it_has_lost_the_server(visit, worker):
    worker.stop()
    world = World()
    page = visit(world.gm, reverse("campaign-settings", args=[world.campaign.pk]), 360)
    page.get_by_role("button", name="Export").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    assert not faults_of(page)
    page.context.set_offline(True)
    expect(page.get_by_text("No connection")).to_be_visible()
    do_jobs()
    page.context.set_offline(False)
    expect(page.get_by_role("link", name="Download")).to_be_visible()
    expect(page.get_by_text("No connection")).to_have_count(0)
