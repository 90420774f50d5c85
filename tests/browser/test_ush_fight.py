"""Three turns of Ush's game with a GM and two phones. Every result is worked from the rules."""

from playwright.sync_api import expect

from rulesets.ush import RULESET
from rulesets.ush.models import Example
from tests.browser.pages import faults_of, saved
from tests.tabletop import LiveTable
from tests.world import build_of


def press(within, name):
    within.get_by_role("button", name=name).first.click()


def throw(page, button, faces):
    button.click()
    page.locator("#real-dice input").fill(faces)
    press(page, "Record the roll")
    saved(page)


def swordsman(table, name, owner, **play):
    """Lightsabre 10, Defence 2 and health 50."""
    traits = {"template:swordsman": 1, **RULESET.stock.of(Example)["swordsman"].traits}
    traits["schtick:cleave"] = traits.pop("schtick:block")
    return table.active(traits, name=name, owner=owner, play={"weapon": "lightsabre", **play})


def phone(visit, user, character):
    page = visit(user, None, width=390)
    page.set_viewport_size({"width": 390, "height": 720})
    page.goto(character.get_absolute_url())
    press(page, "Real dice")
    return page


def attacks(page, target, faces):
    page.get_by_role("radio", name=target).check()
    throw(page, page.locator(".aim .primary[data-roll]"), faces)
    return page.locator("#drawer .attack-verdict")


def enemy_attacks(gm, attacker, target, faces):
    gm.keyboard.press("Escape")
    gm.get_by_role("link", name=f"Attack with {attacker}").click()
    targets = gm.get_by_role("navigation", name="Target")
    chosen = targets.get_by_role("link", name=target, exact=True)
    chosen.click()
    expect(chosen).to_have_attribute("aria-current", "true")
    throw(gm, gm.locator("#drawer .primary[data-roll]"), faces)


def next_turn(gm, number, *phones):
    gm.keyboard.press("Escape")
    gm.get_by_label("More tools").click()
    press(gm, "Next turn")
    for page in phones:
        page.keyboard.press("Escape")
        expect(page.locator("#turn")).to_contain_text(f"Turn {number}")


def test_a_gm_and_two_phones_fight_three_turns_on_foot_and_in_space(visit):
    table = LiveTable("ush")
    for bystander in (table.ansa, table.brin):
        table.move("sit-out", who=bystander.pk, out=1)
    kael = swordsman(table, "Kael", table.player, active=["cleave"], ship="naboo-fighter")
    mira = swordsman(table, "Mira", table.fellow, active=["orthodox-guard"])
    table.move("add-foe", kind="mooks", name="Droids", count=4, attack=5, damage=2)
    table.move("add-foe", kind="named", name="Officer", attack=8, damage=4, defence=0, parry=1)
    table.move("start")
    gm = visit(table.gm, table.url, width=1280)
    press(gm, "Real dice")
    one = phone(visit, table.player, kael)
    two = phone(visit, table.fellow, mira)

    def row(name):
        return gm.locator(".screen-row", has_text=name).first

    # 10 dice and 3 for the * make six successes, which Cleave spends on two mooks.
    expect(attacks(one, "Droids", "666555 2222222")).to_have_text("2 mooks down")
    expect(row("Droids")).to_contain_text("2 of 4 standing")
    # Mira does not Evade.
    # 8 dice less Defence 4 make three successes. The tap's Parry leaves one, and 4 for the gun.
    enemy_attacks(gm, "Officer", "Mira", "6552")
    press(two.locator("#incoming"), "Stand")
    expect(two.locator("#drawer")).to_contain_text("7 damage")
    assert faults_of(two) == []
    press(two.locator("#drawer"), "Tap")
    expect(two.locator("#ush-health")).to_have_text("45")

    # The Guard is now spent, so 10 dice. Four successes less Parry 1, and 6 for the lightsabre.
    next_turn(gm, 2, one, two)
    expect(two.get_by_role("button", name="End turn")).to_have_count(0)
    expect(attacks(two, "Officer", "6544 222222")).to_have_text("Hit")
    expect(row("Officer")).to_contain_text("41 / 50")
    enemy_attacks(gm, "Droids", "Kael", "651")
    one.keyboard.press("Escape")
    press(one.locator("#incoming"), "Stand")
    expect(one.locator("#ush-health")).to_have_text("46")

    # A Vulture Droid falls to two successes. The next adds 3 dice for its lead in Thrust.
    next_turn(gm, 3, one, two)
    table.move("battle-round")
    vultures = {"attack": 1, "thrust": 6, "manoeuvrability": 6, "armour": 1}
    table.move("add-foe", kind="pilots", name="Vultures", count=2, **vultures)
    one.goto(f"{kael.get_absolute_url()}play/ship/")
    pool = int(one.locator(".aim .pool-shown").first.text_content())
    expect(attacks(one, "Vultures", "6" * pool)).to_have_text("Pilot destroyed")
    enemy_attacks(gm, "Vultures", "Kael’s Naboo Fighter", "655 1")
    expect(one.locator("#ush-ship-armour")).to_have_text("57")
    for side in ("party", "foes"):
        expect(gm.locator(f"#hits-{side} .screen-count")).to_have_text("1")
    assert build_of(kael).play["damage"] == 4


def test_an_attack_takes_the_label_and_its_options_do_not_ride_on_the_next(visit):
    table = LiveTable("ush")
    kael = swordsman(table, "Kael", table.player)
    table.move("add-foe", kind="named", name="Officer", defence=0)
    page = phone(visit, table.player, kael)
    page.locator(".aim-more summary").click()
    page.get_by_label("Target’s cover").fill("1")
    page.get_by_label("Other dice").select_option("2")
    pool = page.locator(".aim .pool-shown").first
    expect(pool).to_have_text("12")
    page.locator("#ush-label").fill("From the roof")
    attacks(page, "Officer", "666 222222222")
    expect(page.locator("#drawer")).to_contain_text("From the roof (Lightsabre attack)")
    # Three successes less cover 1, and 6 for the lightsabre.
    assert table.screen().encounter.foes[0]["taken"] == 8
    expect(pool).to_have_text("10")
    for box, left in (("Target’s cover", ""), ("Other dice", "0"), ("Label for the roll", "")):
        expect(page.get_by_label(box)).to_have_value(left)
