"""A GM's evening with three players, from the first roll to the last approval."""

import re

from playwright.sync_api import expect

from characters.models import AdvanceRequest
from characters.operations import campaigns
from characters.queries.audit import audit
from tests.browser.pages import saved
from tests.world import World, account, build_of


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def open_tab(page, name):
    page.get_by_role("navigation", name="Campaign").get_by_role("link", name=name).click()


def send_basket(page):
    press(page, "Send to your GM")
    on_a_phone = page.get_by_role("link", name="1 request waits")
    expect(on_a_phone.or_(page.get_by_role("button", name="Withdraw"))).to_be_visible()


def ask_for(page, character, skill):
    page.goto(f"{character.get_absolute_url()}advance/skills/")
    press(page, f"Raise {skill}")
    page.get_by_role("link", name="Review basket").click()
    send_basket(page)


def request_of(gm, name):
    return gm.locator("form.request", has_text=name)


def fight(gm, ansa, brin, cato):
    """Ansa rolls from her sheet, Brin in secret from the table, and Cato only watches."""
    gm.get_by_role("link", name="Add", exact=True).click()
    gm.get_by_text("Add: Trooper or thug").click()
    gm.locator("#add-name-person").fill("Dock guard")
    gm.locator("#add-person").get_by_role("button", name="Add in view").click()
    expect(gm.locator("#drawer")).to_be_hidden()
    gm.get_by_role("link", name="Start").click()
    gm.locator("#starting").get_by_label("The party’s total").fill("14")
    gm.locator("#starting").get_by_label("The enemy’s total").fill("6")
    press(gm, "Start the encounter")
    expect(cato.locator("#rows [aria-current]")).to_contain_text("The party")

    press(brin, "Roll for the GM only")
    brin.get_by_role("link", name="Who is best").click()
    brin.get_by_role("button", name=re.compile("^Roll.*Brin")).click()
    expect(brin.locator("#drawer")).to_contain_text("GM only")
    press(ansa, "Blaster")
    saved(ansa)
    for watcher in (gm, cato):
        expect(watcher.locator("#screen-log")).to_contain_text("Ansa, Blaster")
    expect(gm.locator("#screen-log")).to_contain_text("Brin, Search")
    expect(cato.locator("#screen-log")).not_to_contain_text("Brin")

    # Damage 17 against the guard's real 7 is 10 over, which incapacitates.
    press(gm, "Real dice")
    gm.locator("#set-up summary").click()
    gm.get_by_label("I roll real dice for enemies").check()
    gm.get_by_label("Hit Dock guard").click()
    gm.get_by_label("Damage rolled").fill("17")
    press(gm, "Deal the hit")
    gm.locator("#drawer form[data-roll] button").last.click()
    gm.locator("#real-dice input").fill("7")
    press(gm, "Record the roll")
    expect(gm.locator("#row-1 .health")).to_have_text("Incapacitated")
    expect(cato.locator("#row-1")).to_contain_text("Down")
    gm.once("dialog", lambda question: question.accept())
    press(gm, "End")
    expect(cato.get_by_text("No fight is under way")).to_be_visible()


def test_a_gms_evening_with_three_players(visit):
    world = World()
    third = account("third")
    campaigns.join(third, world.invitation)
    owners = {"Ansa": world.player, "Brin": world.fellow, "Cato": third}
    party = {name: world.active(name=name, owner=owner) for name, owner in owners.items()}
    table = f"{world.campaign.get_absolute_url()}table/"
    gm, brin, cato = (visit(user, table) for user in (world.gm, world.fellow, third))
    ansa = visit(world.player, f"{party['Ansa'].get_absolute_url()}play/skills/", width=390)

    fight(gm, ansa, brin, cato)

    # Each starts with 5 CP. The evening gives 6, and Cato 2 more.
    open_tab(gm, "Overview")
    gm.get_by_role("link", name="Record session").click()
    gm.get_by_label("Character Points each").fill("6")
    gm.get_by_label("Cato: ± CP").fill("2")
    gm.get_by_label("Title").fill("Trouble at Dock Nine")
    press(gm, "Record the session")
    cato.get_by_label("More for Cato").click()
    expect(cato.locator("#drawer .figures")).to_contain_text(re.compile(r"Character Points\s+13"))

    # A pip costs its whole dice: 5 for Blaster at 5D+1, and 3 for Dodge at 3D+1.
    ask_for(ansa, party["Ansa"], "Blaster")
    ask_for(brin, party["Brin"], "Dodge")
    ask_for(cato, party["Cato"], "Blaster")
    open_tab(gm, "Overview")
    press(request_of(gm, "Ansa"), "Approve")
    expect(request_of(gm, "Ansa")).to_have_count(0)
    request_of(gm, "Brin").get_by_label("Note to Brin’s player").fill("You never ducked.")
    press(request_of(gm, "Brin"), "Decline")
    expect(ansa.get_by_text("Approved: Blaster to 5D+2")).to_be_visible()
    expect(brin.get_by_text("You never ducked.")).to_be_visible()

    # Skills double in price while Cato's request waits.
    open_tab(gm, "Rules")
    gm.get_by_label("Skill price", exact=True).fill("2")
    press(gm, "Review changes")
    expect(gm.locator("#on-requests")).to_contain_text(re.compile(r"Cato.*5.*becomes\s*10", re.S))
    gm.get_by_label("Reason for the change").fill("A slower climb.")
    press(gm, "Save house rules")
    open_tab(gm, "Overview")
    expect(request_of(gm, "Cato")).to_contain_text("Out of date")
    press(request_of(gm, "Cato"), "Approve")
    press(cato, "Put back in the basket")
    assert build_of(party["Cato"]).balances["cp"] == 13
    send_basket(cato)
    expect(request_of(gm, "Cato")).to_contain_text("Rules check passed")
    press(request_of(gm, "Cato"), "Approve")
    expect(cato.get_by_text("Approved: Blaster to 5D+2")).to_be_visible()

    builds = [build_of(character) for character in party.values()]
    assert [build.balances["cp"] for build in builds] == [6, 11, 3]
    assert [build.rank("skill:blaster") for build in builds] == [7, 6, 7]
    assert not AdvanceRequest.objects.filter(status="pending")
    assert audit()[1] == []
