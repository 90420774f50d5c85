"""A call for a roll, between a GM's screen and two phones."""

from playwright.sync_api import expect

from tests.browser.pages import faults_of


def test_a_call_reaches_the_phones_and_their_answers_gather_at_the_table(world, visit):
    tessa = world.active()
    brak = world.active(name="Brak", owner=world.fellow)
    gm = visit(world.gm, f"{world.campaign.get_absolute_url()}table/")
    phone = visit(world.player, tessa.get_absolute_url(), width=390)

    gm.get_by_role("link", name="Call for a roll").click()
    gm.get_by_label("Skill").select_option("skill:sneak")
    gm.get_by_label("Difficulty").fill("11")
    gm.get_by_label("Note, if you like").fill("Past the guard post.")
    assert faults_of(gm) == []
    gm.get_by_role("button", name="Send the call").click()
    card = gm.locator(".call-card")
    expect(card).to_contain_text("0 of 2 have rolled")
    expect(gm.locator("#drawer")).to_be_hidden()

    gm.get_by_role("button", name="Real dice").click()
    card.get_by_role("button", name=f"Roll Sneak for {brak}").click()
    record(gm, "7")
    expect(card).to_contain_text("Failed")
    gm.keyboard.press("Escape")
    expect(phone.locator(".called")).to_contain_text("1 of 2 has rolled", timeout=15_000)
    assert faults_of(phone) == []

    phone.get_by_role("button", name="Roll Sneak for the GM").click()
    expect(phone.locator("#drawer")).to_contain_text("Sneak")
    expect(phone.locator(".called")).to_have_count(0)
    expect(card).to_contain_text("2 of 2 have rolled", timeout=15_000)
    assert faults_of(gm) == []
    card.get_by_role("button", name="Close the call for Sneak").click()
    expect(card).to_have_count(0)


def record(page, total):
    page.locator("#real-dice input").fill(total)
    page.get_by_role("button", name="Record the roll").click()
