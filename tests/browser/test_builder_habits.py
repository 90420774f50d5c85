"""The builder under Back, a second tab, Undo and refused values."""

import re

import pytest
from playwright.sync_api import expect

from characters.models import Character
from characters.operations import approvals, editing, requests
from tests.browser.pages import faults_of, saved
from tests.browser.test_journey import step
from tests.world import World, build_of


@pytest.fixture
def world(live_server):
    return World()


def builder(visit, world, character, path, **how):
    return visit(world.player, character.get_absolute_url() + path, **how)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def undo_button(page, way="undo"):
    return page.locator(f"#undo [name={way}]")


def ranks(character, *skills):
    return [build_of(character).rank(f"skill:{key}") for key in skills]


@pytest.mark.parametrize("cached", [True, False], ids=["cache on", "cache off"])
def test_back_shows_what_is_stored_and_goes_on_saving(visit, world, cached):
    draft = world.draft()
    page = builder(visit, world, draft, "build/attributes/", back_cache=cached)
    page.evaluate("addEventListener('pageshow', (event) => window.cached = event.persisted)")
    press(page, "Lower Strength")
    step(page, "Skills")
    press(page, "Raise Dodge")
    saved(page)
    editing.edit_draft(world.access_to(draft), [("rank:attribute:strength", "10")])

    page.evaluate("history.back()")
    expect(page.locator("[name='rank:attribute:strength']")).to_have_value("10")
    assert page.evaluate("Boolean(window.cached)") == cached
    for name in ("Raise Strength", "Raise Knowledge", "Raise Knowledge"):
        press(page, name)
    saved(page)
    expect(page.locator("#notices .notice")).to_have_count(0)
    build = build_of(draft)
    assert (build.rank("attribute:strength"), build.rank("attribute:knowledge")) == (11, 9)
    assert build.rank("skill:dodge") == 1


def test_a_second_tab_loses_only_the_tap_that_clashes_and_is_told(visit, world):
    draft = world.draft()
    page = builder(visit, world, draft, "build/skills/")
    editing.edit_draft(
        world.access_to(draft), [("rank:skill:dodge", "4"), ("rank:skill:search", "3")]
    )
    page.context.set_offline(True)  # or the first reply could show the new Dodge before its tap
    for name in ("Raise Con", "Raise Dodge", "Raise Bargain"):
        press(page, name)
    page.context.set_offline(False)
    saved(page)
    expect(page.get_by_role("alert")).to_contain_text("Dodge was changed on another page")
    expect(page.locator("[name='rank:skill:dodge']")).to_have_value("4")
    assert ranks(draft, "con", "dodge", "bargain", "search") == [1, 4, 1, 3]


@pytest.mark.parametrize(("choice", "name"), [("Keep mine", "Bram"), ("Use that one", "Aldric")])
def test_text_that_clashes_stays_in_its_box_until_one_is_chosen(visit, world, choice, name):
    draft = world.draft()
    page = builder(visit, world, draft, "build/story/", width=390)
    editing.edit_draft(world.access_to(draft), [("name", "Aldric")])
    page.get_by_label("Name", exact=True).fill("Bram")
    expect(page.get_by_text("It now reads “Aldric”")).to_be_visible()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Bram")
    assert Character.objects.get().name == "Aldric" and not faults_of(page)
    press(page, choice)
    saved(page)
    expect(page.get_by_label("Name", exact=True)).to_have_value(name)
    assert Character.objects.get().name == name


def test_coming_back_to_a_tab_updates_even_the_box_with_the_focus(visit, world):
    draft = world.draft()
    page = builder(visit, world, draft, "build/story/")
    page.get_by_label("Name", exact=True).focus()
    editing.edit_draft(world.access_to(draft), [("name", "Aldric")])
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Aldric")
    expect(page.get_by_label("Name", exact=True)).to_be_focused()


def test_a_template_is_undone_from_its_notice_on_a_phone(visit, world):
    draft = world.draft()
    before = build_of(draft).traits
    page = builder(visit, world, draft, "build/template/", width=390)
    page.get_by_role("radio", name=re.compile("^Young Jedi")).check()
    expect(page.locator("#notices")).to_contain_text("The template replaced")
    assert not faults_of(page)
    page.locator("#notices").get_by_role("button", name="Undo").click()
    expect(page.get_by_role("radio", name=re.compile("^From scratch"))).to_be_checked()
    expect(undo_button(page, "redo")).to_be_in_viewport()
    assert build_of(draft).traits == before


def test_two_quick_undos_are_two_and_the_keyboard_works(visit, world):
    draft = world.draft()
    page = builder(visit, world, draft, "build/skills/")
    for name in ("Raise Dodge", "Raise Con", "Raise Search"):
        press(page, name)
    saved(page)
    page.reload()
    undo_button(page).dblclick()
    expect(undo_button(page)).to_contain_text("Dodge 3D+1 → 3D+2")
    assert ranks(draft, "dodge", "con", "search") == [1, 0, 0]
    page.keyboard.press("Control+Shift+Z")
    expect(undo_button(page)).to_contain_text("Con 3D → 3D+1")
    page.keyboard.press("Control+z")
    expect(page.locator("[name='rank:skill:con']")).to_have_value("0")


def test_slow_typing_in_one_box_is_one_step(visit, world):
    page = builder(visit, world, world.draft(name=""), "build/story/")
    for text in ("Al", "dric"):
        page.get_by_label("Name", exact=True).press_sequentially(text)
        saved(page)
    undo_button(page).click()
    expect(page.get_by_label("Name", exact=True)).to_have_value("")


def test_a_refused_value_keeps_its_error_and_is_not_dropped_in_silence(visit, world):
    page = builder(visit, world, world.draft(as_is=True), "build/skills/")
    page.get_by_role("searchbox", name="Find by name").fill("e")
    grenade = page.get_by_label("Grenade", exact=True)
    error = page.locator(".row", has=grenade).get_by_role("alert")
    grenade.fill("5")
    page.get_by_label("Dodge", exact=True).fill("5D")
    page.get_by_label("Dodge", exact=True).blur()
    expect(undo_button(page)).to_contain_text("Dodge 3D+1 → 5D")
    undo_button(page).click()  # which redraws the whole step
    expect(undo_button(page, "redo")).to_contain_text("Dodge 3D+1 → 5D")
    expect(error).to_be_visible()
    expect(grenade).to_have_value("5")
    expect(page.locator("#saved")).to_have_text("Not saved")

    page.get_by_role("link", name="Next:").click()
    expect(page.locator("#notices")).to_contain_text("Not saved: Grenade")
    grenade.fill("5D")
    saved(page)
    expect(error).to_have_count(0)
    grenade.fill("6")
    expect(error).to_be_visible()
    for _ in range(2):
        page.get_by_role("link", name="Next:").click()
    expect(page.get_by_role("heading", level=1)).not_to_have_text("Skills")


def test_review_follows_the_gms_answer(visit, world):
    draft = world.draft()
    request = requests.submit_draft(world.access_to(draft))
    page = builder(visit, world, draft, "build/review/")
    expect(page.get_by_text("Waiting for the GM")).to_be_visible()
    approvals.decline(world.gm_access, request.pk, "Too lucky")
    expect(page.get_by_text("Too lucky")).to_be_visible()
    expect(page.get_by_text("Waiting for the GM")).to_have_count(0)
    press(page, "Send to your GM")
    expect(page.get_by_text("Waiting for the GM")).to_be_visible()
    world.approve(draft.requests.get(status="pending"))
    expect(page).to_have_url(re.compile(f"{draft.get_absolute_url()}$"))
