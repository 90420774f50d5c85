"""Searching and paging long lists, on a phone."""

from playwright.sync_api import expect

from tests.characters.views.rules.homebrew_forms import Gm
from tests.characters.views.test_long_lists import brew, cast
from tests.world import World, build_of


def saved(page):
    expect(page.locator("#saved")).to_have_text("Saved")


def choose(page, select, words):
    select.locator("xpath=following-sibling::button").click()
    dialog = page.locator("#list-search")
    dialog.get_by_role("searchbox").fill(words)
    expect(dialog.get_by_role("listitem")).to_have_count(1)
    dialog.get_by_role("listitem").get_by_role("button").click()


def test_a_search_outlasts_a_change_a_reload_and_back(world, visit):
    brew(world, ["gear"], 300)
    draft = world.draft()
    page = visit(world.player, f"/characters/{draft.pk}/build/gear/", width=390)
    oddment = page.get_by_label("Keepsakes and oddments", exact=True)
    oddment.fill("Half a map")
    box = page.get_by_role("searchbox", name="Find by name")
    box.press_sequentially("mk 299")
    rows = page.locator(".row:has(.stepper)")
    expect(rows).to_have_count(1)
    expect(box).to_be_focused()
    expect(oddment).to_have_value("Half a map")
    rows.get_by_role("button", name="Raise").click()
    saved(page)
    expect(rows).to_have_count(1)
    assert build_of(draft).gear[-1].key == "gear:house-mk-299"
    page.reload()
    expect(box).to_have_value("mk 299")
    page.goto("/characters/")
    page.go_back()
    expect(rows).to_have_count(1)

    box.fill("")
    page.locator(".list-pager").get_by_role("link", name="Next", exact=True).click()
    expect(page.locator(".list-finder [role=status]")).to_have_text("31 to 60 of 340")
    expect(page.locator(".list-finder [role=status]")).to_be_focused()
    bought = rows.filter(has_text="Mk 299")
    bought.get_by_role("button", name="Lower").click()
    expect(bought).not_to_contain_class("held")
    rows.first.get_by_role("button", name="Raise").click()
    expect(rows.first).to_contain_class("held")
    expect(bought).to_be_visible()


def test_a_sheet_searches_its_skills_and_its_catalogue(world, visit):
    brew(world, ["skill", "gear"], 600)
    character = world.active()
    page = visit(world.player, f"/characters/{character.pk}/play/skills/", width=390)
    page.get_by_role("searchbox", name="Find by name").fill("mk 598")
    expect(page.locator(".list-finder [role=status]")).to_have_text("1 match")
    expect(page.locator(".list-finder")).to_contain_text("Also chosen: Blaster")
    page.goto(f"/characters/{character.pk}/play/gear/?part=shop")
    page.get_by_role("searchbox", name="Find by name").fill("mk 599")
    expect(page.locator(".gear-name")).to_have_count(1)
    page.locator(".gear-name").click()
    page.get_by_role("button", name="Gain free").click()
    saved(page)
    assert build_of(character).gear[-1].key == "gear:house-mk-599"


def test_a_homebrew_form_searches_its_drop_downs_and_keeps_the_choice_through_back(
    transactional_db, visit
):
    world = World("eote")
    brew(world, ["talent"], 300)
    gm = Gm(world)
    key = gm.rules.homebrew[-1].key
    page = visit(world.gm, gm.url("homebrew-entry", "specialization") + "?copy=assassin", width=390)
    expect(page.get_by_role("button", name="Add another")).to_have_count(0)
    cell = page.locator("#id_r1c1")
    choose(page, cell, "mk 299")
    page.get_by_role("button", name="Review changes").click()
    expect(page.locator("main")).to_contain_text("Mk 299")
    page.go_back()
    expect(cell).to_have_value(key)


def test_a_pyramid_takes_a_skill_that_was_searched_for(transactional_db, visit):
    world = World("fate")
    brew(world, ["skill"], 100)
    draft = cast(world)[1]
    page = visit(world.player, f"/characters/{draft.pk}/build/skills/", width=390)
    page.locator("#place-own-4-0").click()
    picker = page.locator("#picker-own")
    picker.get_by_role("searchbox").fill("mk 99")
    expect(picker.get_by_role("status")).to_have_text("1 match")
    picker.get_by_role("button", name="Mk 99").click()
    expect(page.locator("#place-own-4-0")).to_contain_text("Mk 99")


def test_rows_of_a_homebrew_form_come_back_with_their_searched_choices(transactional_db, visit):
    world = World("eote")
    brew(world, ["talent"], 300)
    gm = Gm(world)
    page = visit(world.gm, gm.url("homebrew-entry", "species") + "?edit=bothan", width=390)
    talents = page.get_by_role("group", name="Free talents")
    selects = talents.locator("select")
    choose(page, selects.first, "mk 298")
    talents.get_by_role("button", name="Add to").click()
    choose(page, selects.last, "mk 299")
    page.get_by_role("button", name="Review changes").click()
    expect(page.locator("main")).to_contain_text("Mk 299")
    page.go_back()
    expect(selects.first).to_have_value("house-mk-298")
    expect(selects.last).to_have_value("house-mk-299")


def test_a_purchase_comes_back_until_it_is_made(world, visit):
    brew(world, ["gear"], 300)
    shop = f"/characters/{world.active().pk}/play/gear/?part=shop&find.gear=mk+299"
    page = visit(world.player, shop, width=390)
    page.locator(".gear-name").click()
    quantity = page.locator(".gear-tools").get_by_label("How many")
    quantity.fill("3")
    page.goto("/characters/")
    page.go_back()
    expect(quantity).to_have_value("3")
    page.get_by_role("button", name="Gain free").click()
    expect(page.locator(".gear-name")).to_contain_text("Have 3")
    page.goto("/characters/")
    page.go_back()
    page.wait_for_timeout(200)
    expect(quantity).to_have_value("")


def test_a_long_shop_narrows_to_what_is_carried(world, visit):
    brew(world, ["gear"], 300)
    page = visit(world.player, f"/characters/{world.draft().pk}/build/gear/", width=390)
    rows = page.locator(".row:has(.stepper)")
    rows.first.get_by_role("button", name="Raise").click()
    page.get_by_role("radio", name="Carried").check()
    expect(rows).to_have_count(1)
    page.reload()
    expect(page.get_by_role("radio", name="Carried")).to_be_checked()
    page.get_by_role("radio", name="All").check()
    expect(rows).to_have_count(30)


def test_a_short_list_is_searched_by_heading_and_across_spaces(world, visit):
    page = visit(world.player, f"/characters/{world.draft().pk}/build/skills/", width=390)
    shelf = page.locator("section[data-rows]").first
    name = shelf.locator(".name", has_text="Brawling parry").inner_text()
    page.locator("#finder").fill(
        f"{shelf.locator('h2').inner_text().split()[0]} {name.replace(' ', '')}"
    )
    expect(shelf.locator(".row", has_text=name)).to_be_visible()
    expect(shelf.locator(".row", has_text="Dodge")).to_be_hidden()
