"""Three rounds of Edge with a GM and two phones. Every result is worked from the rules."""

from playwright.sync_api import expect

from tests.browser.pages import faults_of, saved
from tests.rulesets.eote.scenes import PILOT
from tests.tabletop import LiveTable
from tests.world import build_of

PISTOL = [{"key": "weapon:blaster-pistol", "name": "Blaster Pistol"}]  # damage 6, critical 3
THIEF = PILOT | {
    "specialization:thief": 1,
    "talent:thief/r1c1": 1,
    "talent:thief/r2c1": 1,
    "talent:thief/r2c2": 1,  # Dodge
}


def press(within, name):
    within.get_by_role("button", name=name).first.click()


def throw(page, button, symbols):
    button.click()
    page.locator("#real-dice input").fill(symbols)
    press(page, "Record the roll")
    saved(page)


def phone(visit, user, character):
    page = visit(user, None, width=390)
    page.set_viewport_size({"width": 390, "height": 720})
    page.goto(character.get_absolute_url())
    press(page, "Real dice")
    return page


def shoots(page, target, symbols, weapon="Blaster Pistol"):
    page.get_by_role("radio", name=target).check()
    throw(page, page.get_by_role("button", name=f"Attack with {weapon}"), symbols)
    return page.locator("#drawer .attack-verdict")


def enemy_shoots(gm, attacker, target, symbols):
    gm.get_by_role("link", name=f"Attack with {attacker}").click()
    chosen = gm.get_by_role("navigation", name="Target").get_by_role("link", name=target)
    chosen.click()
    expect(chosen).to_have_attribute("aria-current", "true")
    throw(gm, gm.locator("#drawer .primary[data-roll]"), symbols)


def next_round(gm, number, *phones):
    gm.keyboard.press("Escape")
    gm.get_by_label("More tools").click()
    press(gm, "Next round")
    for page in phones:
        page.keyboard.press("Escape")
        expect(page.get_by_text(f"Round {number}").first).to_be_visible()


def test_a_gm_and_two_phones_fight_three_rounds_on_foot_and_aboard(visit):
    table = LiveTable("eote")
    tessa = table.active(PILOT, name="Tessa", gear=PISTOL, play={"station": "pilot"})
    zev = table.active(
        THIEF, name="Zev", owner=table.fellow, gear=PISTOL, play={"station": "gunner"}
    )
    model = {"ship:yt-1300-light-freighter": 1}
    moth = table.active(model, kind="ship", name="Moth", unowned=True, play={"speed": 3})
    table.move("add-foe", kind="minions", name="Guards", count=3, soak=3, threshold=5, damage=6)
    table.move("add-foe", kind="rival", name="Officer", soak=4, threshold=12, damage=7)
    table.move("start")
    gm = visit(table.gm, table.url, width=1280)
    press(gm, "Real dice")
    one = phone(visit, table.player, tessa)
    two = phone(visit, table.fellow, zev)

    # 6 + 3 successes - soak 3 passes one minion's 5 wounds. Then 7 + 1 - soak 2, undodged.
    expect(shoots(one, "Guards", "3s")).to_have_text("1 minion down")
    enemy_shoots(gm, "Officer", "Zev", "1s")
    expect(two.get_by_role("button", name="Take it")).to_be_visible()
    assert faults_of(two) == []
    press(two, "Take it")
    expect(two.locator("#track-wounds b")).to_have_text("6")

    # 6 + 1 - soak 4, and a d100 of 42, whose strain a rival takes as a wound.
    # Then 6 + 2 - soak 2, and the GM buys a critical of 23.
    next_round(gm, 2, one, two)
    expect(shoots(two, "Officer", "1s 3a")).to_have_text("Hurt")
    throw(two, two.get_by_role("button", name="Roll it"), "42")
    expect(two.locator("#drawer .attack-verdict")).to_have_text("Bowled Over (Average)")
    assert faults_of(two) == []
    officer = gm.locator(".screen-row", has_text="Officer")
    expect(officer).to_contain_text("4/12 wounds, 1 critical (bowled over), prone")
    enemy_shoots(gm, "Guards", "Tessa", "2s 3a")
    throw(gm, gm.locator("#drawer").get_by_role("button", name="Spend").first, "23")
    expect(one.locator("#health")).to_contain_text("1 critical")
    assert (build_of(tessa).play["wounds"], build_of(tessa).play["criticals"][0]["key"]) == (
        6,
        "off-balance",
    )

    # 6 + 1 - armour 2 on the fighter, and 6 + 2 - armour 3 on the freighter.
    next_round(gm, 3, one, two)
    table.move("add-foe", kind="ship", name="Fighter")
    for page, character in ((one, tessa), (two, zev)):
        page.goto(f"{character.get_absolute_url()}play/ship/")
    press(one, "Evasive Maneuvers")
    expect(two.locator("#crew-log")).to_contain_text("Evasive Maneuvers")
    expect(two.get_by_role("radio", name="Fighter")).to_be_checked()
    expect(shoots(two, "Fighter", "1s", "Medium Laser Cannon")).to_have_text("Hurt")
    expect(one.locator("#crew-log")).to_contain_text("Medium Laser Cannon")
    enemy_shoots(gm, "Fighter", "Moth", "2s")
    expect(one.locator("#track-hull b")).to_have_text("5")
    expect(gm.locator(".screen-row", has_text="Fighter")).to_contain_text("5/6 hull trauma")
    expect(one.get_by_role("button", name="Next round")).to_have_count(0)
    assert faults_of(one) == []
    next_round(gm, 4, one)
    assert build_of(moth).play["effects"] == []


def from_the_menu(gm, enemy, button):
    gm.keyboard.press("Escape")
    gm.locator(".screen-row", has_text=enemy).locator("a[href*='menu/']").first.click()
    gm.locator("#drawer").get_by_role("button", name=button).click()
    saved(gm)


def test_a_blast_a_slice_and_a_critical_reach_the_table_and_the_gm_ends_them(visit):
    table = LiveTable("eote")
    grenade = [{"key": "weapon:frag-grenade", "name": "Frag Grenade"}]  # damage 8, Blast 6
    tessa = table.active(PILOT, name="Tessa", gear=grenade, play={"station": "engineer"})
    model = {"ship:yt-1300-light-freighter": 1}
    table.active(model, kind="ship", name="Moth", unowned=True)
    table.move("add-foe", kind="rival", name="Officer", soak=4, threshold=12)
    table.move("add-foe", kind="rival", name="Deputy", soak=3, threshold=12)
    table.move("add-foe", kind="ship", name="Cutter", defense=1)
    table.move("critical", foe=3, real="95")
    gm = visit(table.gm, table.url, width=1280)
    one = phone(visit, table.player, tessa)

    # 6 + 1 success - soak 3 on the deputy.
    expect(shoots(one, "Officer", "1s 2a", "Frag Grenade")).to_have_text("Hurt")
    press(one.locator(".eote-offer", has_text="Blast"), "Spend")
    one.locator("#drawer").get_by_role("checkbox", name="Deputy").check()
    assert faults_of(one) == []
    press(one.locator("#drawer"), "Set it off")
    expect(gm.locator(".screen-row", has_text="Deputy")).to_contain_text("4/12 wounds")

    one.goto(f"{tessa.get_absolute_url()}play/ship/")
    throw(one, one.get_by_role("button", name="Slice Enemy's Systems").last, "2s")
    cutter = gm.locator(".screen-row", has_text="Cutter")
    expect(cutter).to_contain_text("1 critical (engine damaged), sliced (2 rounds)")
    from_the_menu(gm, "Cutter", "End: sliced")
    from_the_menu(gm, "Cutter", "Repair: Engine Damaged")
    expect(cutter).not_to_contain_text("critical")
    expect(cutter).not_to_contain_text("sliced")
    from_the_menu(gm, "Cutter", "Set the range")
    one.keyboard.press("Escape")
    expect(one.get_by_role("radiogroup", name="Range to Cutter")).to_be_visible()
    assert faults_of(one) == []


def test_the_gm_goes_from_an_npcs_attack_at_the_table_to_spending_its_advantage(visit):
    table = LiveTable("eote")
    tessa = table.active(PILOT, name="Tessa", gear=PISTOL)
    table.active(PILOT, name="Vex", gear=PISTOL, kind="npc", unowned=True)
    gm = visit(table.gm, table.url, width=1280)
    press(gm, "Real dice")
    gm.get_by_role("link", name="Add", exact=True).first.click()
    press(gm, "Bring in Vex")
    saved(gm)
    gm.keyboard.press("Escape")
    enemy_shoots(gm, "Vex", "Tessa", "1s 3a")
    gm.locator("#drawer").get_by_role("link", name="Hit: 1 success").click()
    gm.get_by_role("link", name="Open it on the sheet").click()
    press(gm.locator(".eote-offer", has_text="drops a weapon"), "Spend")
    saved(gm)
    assert [one["kind"] for one in build_of(tessa).play["conditions"]] == ["disarmed"]
