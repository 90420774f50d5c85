"""Gear changes hands between two phones."""

from playwright.sync_api import expect

from tests.browser.pages import faults_of, saved
from tests.characters.views.sheet.gear_party import Party, has


def test_a_thing_is_bought_given_put_away_taken_and_the_taking_undone(transactional_db, visit):
    party = Party()
    rake = visit(party.player, f"{party.rake.get_absolute_url()}play/gear/", width=390)
    kira = visit(party.fellow, party.kira.get_absolute_url(), width=390)

    rake.get_by_role("link", name="Shop").click()
    rake.get_by_role("searchbox", name="Find by name").fill("hold out")
    expect(rake.locator(".gear-row")).to_have_count(1)
    rake.get_by_role("button", name="Buy Hold-out blaster").click()
    expect(rake.locator(".gear-purse")).to_contain_text("325")
    assert faults_of(rake) == []

    rake.get_by_role("link", name="Carried").click()
    rake.get_by_role("link", name="Medpac × 3").click()
    tools = rake.locator(".gear-tools")
    tools.get_by_label("Give to").select_option(label="The party’s stash")
    tools.get_by_label("How many").first.fill("2")
    party.award(party.rake, credits=5)
    expect(rake.locator(".gear-purse")).to_contain_text("330")  # a poll, which loses nothing
    assert faults_of(rake) == []
    tools.get_by_role("button", name="Give").click()
    expect(rake.locator("#last-action")).to_contain_text("put 2 × Medpac in the party’s stash")

    rake.get_by_role("link", name="Hold-out blaster").first.click()
    expect(rake.locator(".gear-row.open")).to_contain_text("Hold-out blaster")
    tools.get_by_label("Give to").select_option(label="Kira")
    tools.get_by_role("button", name="Give").click()
    saved(rake)

    kira.get_by_role("link", name="Rake gave 1 × Hold-out blaster to Kira.").click()
    kira.get_by_role("link", name="Stash").click()
    kira.get_by_role("button", name="Take one Medpac").click()
    saved(kira)
    assert has(party.kira)[0] == {"Hold-out blaster": 1, "Medpac": 1}
    assert faults_of(kira) == []
    kira.get_by_role("button", name="Undo: Kira took").click()
    expect(kira.locator(".gear-name", has_text="Medpac")).to_contain_text("× 2")
    assert has(party.kira)[0] == {"Hold-out blaster": 1}


def test_a_number_out_of_range_is_refused_beside_its_box(transactional_db, visit):
    party = Party()
    rake = visit(party.player, f"{party.rake.get_absolute_url()}play/gear/?item=Medpac", width=390)
    tools = rake.locator(".gear-tools")
    price = tools.get_by_label("Sell each for")
    price.fill("-5")
    tools.get_by_role("button", name="Sell").click()
    expect(price).to_have_js_property(
        "validationMessage", "Price must be from 0 to 1,000,000,000, not -5."
    )
    price.fill("5")
    tools.get_by_role("button", name="Sell").click()
    expect(rake.locator("#last-action")).to_contain_text("Sold 1 × Medpac for 5 credits")
