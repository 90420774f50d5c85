"""A GM and two phones play D6 with real dice. Each total is typed once, by whoever rolled it."""

from playwright.sync_api import expect

from characters.models import LoggedAttack
from tests.browser.pages import faults_of, saved
from tests.browser.test_d6_play import roll, tab, with_real_dice
from tests.tabletop import LiveTable

PISTOL = {"key": "weapon:blaster-pistol", "name": "Blaster pistol"}
GUNSLINGER = {
    "species:human": 1,
    "attribute:dexterity": "3D",
    "attribute:strength": "3D",
    "attribute:perception": "3D",
    "skill:blaster": "2D",
    "skill:dodge": "1D",
}
POLL = 15_000  # milliseconds, for what another page did to arrive


def phone(visit, user, character):
    page = visit(user, tab(character, "play"), 390)
    page.set_viewport_size({"width": 390, "height": 720})
    return with_real_dice(page)


def close(page):
    page.keyboard.press("Escape")


def shoot(page, target, total):
    close(page)
    page.get_by_role("radio", name=target).check()
    roll(page, "Attack with Blaster pistol", total)


def answer(page, button, total):
    """On a sheet, the question is in the open drawer or else at the foot of the screen."""
    where = page.locator("#drawer[open], body:not(:has(#drawer[open])) #incoming")
    expect(where.get_by_role("button", name=button, exact=True)).to_be_visible(timeout=POLL)
    roll(where.locator(".question"), button, total)


def gm_answers(gm, button, total):
    if not gm.locator("#drawer[open]").count():
        # Until its next poll, the GM's page may still list the attack before this one.
        waiting = gm.locator(f"#waiting-{LoggedAttack.objects.latest('id').pk}")
        waiting.get_by_role("link", name="Answer").click(timeout=POLL)
    answer(gm, button, total)


def officer_shoots(gm, target, total):
    close(gm)
    gm.get_by_role("link", name="Attack with Officer").click()
    chosen = gm.locator("#drawer").get_by_role("link", name=target)
    chosen.click()
    expect(chosen).to_have_attribute("aria-current", "true")
    roll(gm.locator("#drawer"), "Attack with Blaster", total)


def next_round(gm):
    close(gm)
    gm.locator("#more-tools > summary").click()
    gm.locator("#next-round").click()
    saved(gm)


def shows(locator, text):
    expect(locator).to_contain_text(text, timeout=POLL)


def row(gm, name):
    return gm.locator(".screen-row", has=gm.get_by_text(name, exact=True))


def test_three_rounds(visit, transactional_db):
    table = LiveTable("d6")
    kit = {"as_is": True, "gear": [PISTOL], "balances": {"cp": 5}}
    dace = table.active(GUNSLINGER, name="Dace", **kit)
    mira = table.active(GUNSLINGER, name="Mira", owner=table.fellow, **kit)
    table.move("add-foe", kind="person", name="Trooper", dodge="3D", armour="1D")
    table.move("add-foe", kind="person", name="Officer", attack="4D+2", dodge="4D")
    table.move("set-up", real_dice=1)
    table.move("start", party=14, foes=9)
    gm = with_real_dice(visit(table.gm, table.url, 1280))
    one = phone(visit, table.player, dace)
    two = phone(visit, table.fellow, mira)
    pistol = one.locator("#attacks .offer", has_text="Blaster pistol").locator(".why")
    for part in (one.locator("#condition"), pistol, one.locator("#actions")):
        expect(part).to_be_in_viewport(ratio=1)
    expect(one.locator(".roll-tile").nth(3)).to_be_in_viewport(ratio=1)
    expect(one.get_by_role("button", name="Next round")).to_have_count(0)

    # Round 1. 12 beats Easy, and 18 damage is 9 over the trooper's roll.
    shoot(one, "Trooper", "12")
    answer(one, "Roll", "18")
    gm_answers(gm, "Resist", "9")
    shows(row(gm, "Trooper"), "Incapacitated")
    close(gm)
    # The officer's dodge takes the difficulty's place, and costs a die for the round.
    shoot(two, "Officer", "10")
    gm_answers(gm, "Dodge", "11")
    shows(gm.locator("#drawer"), "Dodged")
    shows(row(gm, "Officer"), "3D+2")
    # Dace's dodge falls short. 15 over 10 is a wound, until a CP adds 2.
    close(one)
    officer_shoots(gm, "Dace", "13")
    shows(one.locator("#incoming"), "that it misses")
    assert faults_of(one) == []
    answer(one, "Dodge", "9")
    gm_answers(gm, "Roll", "15")
    answer(one, "Resist", "10")
    shows(one.locator("#drawer"), "Wounded")
    roll(one.locator("#drawer"), "Spend 1 of 5 CP", "2")
    shows(one.locator(".condition"), "Stunned")
    shows(pistol, "3D")

    # Round 2. The dodge is over and the stun is not. 13 over 9 wounds.
    next_round(gm)
    shows(pistol, "4D")
    shoot(one, "Officer", "14")
    gm_answers(gm, "Dodge", "6")
    answer(one, "Roll", "13")
    gm_answers(gm, "Resist", "9")
    shows(row(gm, "Officer"), "Wounded")
    officer_shoots(gm, "Mira", "7")
    shows(gm.locator("#drawer"), "Missed")

    # Round 3. The stun has worn off. The wounded officer stands, and 24 over 8 kills.
    next_round(gm)
    shows(pistol, "5D")
    shoot(two, "Officer", "15")
    answer(two, "Roll", "24")
    gm_answers(gm, "Resist", "8")
    shows(row(gm, "Officer"), "Dead")
    shows(two.locator("#drawer"), "Dead")
    shows(row(gm, "Dace"), "Healthy")
