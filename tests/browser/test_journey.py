"""The main job, end to end, and the builder on a slow or broken connection."""

import re

import pytest
from playwright.sync_api import expect

from characters.models import Character
from characters.queries.audit import audit
from tests.browser.pages import saved
from tests.world import PASSWORD, World, build_of


def sign_up(page, name):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()


def step(page, title):
    page.get_by_role("navigation", name="Steps").get_by_role("link", name=title).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(title)


def test_from_the_front_page_to_an_approved_advance(visit):
    gm = visit()
    gm.get_by_role("link", name="Start a campaign").click()
    gm.get_by_role("link", name="Create an account").click()
    sign_up(gm, "gm")
    gm.get_by_label("Name").fill("Ashes of Karrow Reach")
    gm.get_by_role("button", name="Create campaign").click()
    gm.get_by_role("button", name="Invite a player").click()
    invitation = gm.get_by_label("Invitation link").input_value()

    player = visit(width=390)
    player.get_by_role("button", name="Build a character for Star Wars D6").click()
    player.get_by_role("radio", name=re.compile("^Young Jedi")).check()
    step(player, "Story")
    player.get_by_label("Name", exact=True).fill("Teshka Vorrin")
    saved(player)
    player.goto(invitation)
    player.get_by_role("link", name="Create an account").click()
    sign_up(player, "player")
    player.get_by_role("button", name="Join as a player").click()
    player.get_by_role("link", name="Bring one of yours").click()
    player.get_by_role("button", name="Bring Teshka Vorrin").click()
    step(player, "Review")
    player.get_by_role("button", name="Send to your GM").click()
    expect(player.get_by_text("Waiting for the GM")).to_be_visible()

    gm.reload()
    gm.get_by_role("link", name="Inbox, 1 waiting").click()
    gm.get_by_role("button", name="Approve", exact=True).click()
    expect(gm.get_by_text("Nothing waits for you")).to_be_visible()

    player.get_by_role("link", name="Advance").click()  # Review has led to the sheet
    step(player, "Skills")
    player.get_by_role("button", name="Raise Lightsaber", exact=True).click()
    player.get_by_role("link", name="Review basket").click()
    player.get_by_label("A note for your GM").fill("Drills, every dawn.")
    player.get_by_role("button", name="Send to your GM").click()
    expect(player.get_by_role("link", name="1 request waits")).to_be_visible()

    gm.reload()
    expect(gm.get_by_text("Drills, every dawn.")).to_be_visible()
    gm.get_by_role("button", name="Approve", exact=True).click()
    expect(player.get_by_text("Approved: Lightsaber to 5D+1")).to_be_visible()  # by polling

    build = build_of(Character.objects.get())
    assert (build.rank("skill:lightsaber"), build.balances["cp"]) == (7, 0)
    assert audit()[1] == []


@pytest.fixture
def world(live_server):
    return World()


def slow(page, latency=700, offline=False):
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    conditions = {"downloadThroughput": -1, "uploadThroughput": -1}
    network.send(
        "Network.emulateNetworkConditions", {"offline": offline, "latency": latency, **conditions}
    )


def test_fast_typing_and_clicking_on_a_slow_connection_loses_nothing(visit, world):
    draft = world.draft(name="")
    page = visit(world.player, f"{draft.get_absolute_url()}build/skills/")
    slow(page)
    for name in ["Raise Dodge"] * 5 + ["Raise Con", "Lower Blaster", "Raise Con", "Lower Dodge"]:
        page.get_by_role("button", name=name, exact=True).click()
    step(page, "Story")  # with saves still on their way
    page.get_by_label("Name", exact=True).press_sequentially("Aldric", delay=450)
    page.get_by_label("Name", exact=True).press_sequentially(" of Ossik", delay=20)
    page.get_by_label("Story", exact=True).press_sequentially("He owes everyone.", delay=60)
    saved(page)

    stored = Character.objects.get()
    build = build_of(draft)
    assert (stored.name, stored.story) == ("Aldric of Ossik", "He owes everyone.")
    assert [build.rank(f"skill:{key}") for key in ("dodge", "con", "blaster")] == [4, 2, 5]
    expect(page.get_by_label("Name", exact=True)).to_have_value("Aldric of Ossik")
    expect(page.get_by_label("Story", exact=True)).to_be_focused()


def test_an_earlier_save_does_not_say_saved_of_words_still_being_typed(visit, world):
    page = visit(world.player, None)
    page.clock.install(time=0)
    page.goto(f"{world.draft(name='').get_absolute_url()}build/story/")
    page.clock.pause_at(600)  # so the pause after typing never ends
    slow(page)
    page.get_by_label("Name", exact=True).fill("Aldric")
    page.get_by_label("Story", exact=True).fill("He owes everyone.")
    for _ in range(400):
        if not page.evaluate("Holosheet.jobs.length"):
            break
        page.wait_for_timeout(50)
    assert Character.objects.values_list("name", "story").get() == ("Aldric", "")
    assert page.locator("#saved").text_content() == "Saving…"
    page.clock.resume()
    saved(page)
    assert Character.objects.get().story == "He owes everyone."


def test_a_failed_save_says_so_and_is_retried(visit, world):
    draft = world.draft()
    page = visit(world.player, f"{draft.get_absolute_url()}build/skills/")
    page.context.set_offline(True)
    page.get_by_role("button", name="Raise Dodge", exact=True).click()
    expect(page.locator("#saved")).to_contain_text("Not saved")
    page.context.set_offline(False)
    saved(page)
    assert build_of(draft).rank("skill:dodge") == 1


def test_a_total_opens_its_working_and_follows_the_chosen_difficulty(visit, world):
    page = visit(world.player, f"{world.draft().get_absolute_url()}build/skills/")
    page.get_by_role("searchbox", name="Find by name").fill("blaster")
    row = page.locator(".row", has=page.get_by_role("button", name="Raise Blaster", exact=True))
    chance = row.locator(".chance").inner_text()
    page.get_by_label("Chance against").select_option(index=4)
    expect(row.locator(".chance")).not_to_have_text(chance)
    expect(page.get_by_role("button", name="Raise Dodge", exact=True)).to_be_hidden()
    row.get_by_role("link", name="5D+1").click()
    expect(page.locator("#popover .receipt")).to_have_text(
        re.compile(r"Dexterity\s*3D\+1.*\+2D", re.S)
    )


def test_quick_taps_on_a_slow_sheet_all_count(visit, world):
    tessa = world.active(gear=[{"name": "Ration", "quantity": 9}])
    page = visit(world.player, f"{tessa.get_absolute_url()}play/gear/?item=Ration", width=390)
    slow(page)
    page.get_by_label("What for").fill("Half typed")
    for _ in range(4):
        page.get_by_role("button", name="Drop one").click()
    saved(page)
    assert build_of(tessa).gear[0].quantity == 5
    expect(page.get_by_label("What for")).to_have_value("Half typed")
