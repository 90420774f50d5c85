"""Three exchanges of Fate, with a GM and two phones. Only dice and words are ever typed."""

import pytest
from playwright.sync_api import expect

from characters.models import Campaign, LoggedAttack
from characters.models.encounter import tabletop_of
from rulesets.fate.play.state import state_of
from tests.browser.test_fate import press, roll, unfold
from tests.rulesets.fate.scenes import CAPTAIN, JEDI
from tests.tabletop import LiveTable
from tests.world import build_of

pytestmark = pytest.mark.django_db(transaction=True)
POLLED = 20_000  # milliseconds in which another's press must arrive


def seated(visit, user, path, width):
    page = visit(user, path, width)
    page.get_by_role("button", name="Real dice").click()
    return page


def close(page):
    page.keyboard.press("Escape")
    expect(page.locator("#drawer")).to_be_hidden()


def strike(phone, gm, weapon, ours, theirs):
    """A player attacks the officer, and the GM rolls its defence."""
    roll(phone, phone.get_by_role("button", name=f"Attack with {weapon}"), ours)
    # Until its next poll, the GM's page may still list the attack before this one.
    waiting = gm.locator(f"#waiting-{LoggedAttack.objects.latest('id').pk}")
    waiting.get_by_role("link", name="Answer").click(timeout=POLLED)
    roll(gm, gm.locator("#drawer").get_by_role("button", name="Defend", exact=True), theirs)
    close(gm)


def fire(gm, phone, name, theirs, skill, ours):
    """The officer attacks, and the player defends."""
    gm.get_by_role("link", name="Attack with Officer").click()
    drawer = gm.locator("#drawer")
    drawer.get_by_role("link", name=name, exact=True).click()
    expect(drawer.locator("[aria-current]")).to_have_text(name)
    roll(gm, drawer.get_by_role("button", name="Attack with Attack"), theirs)
    close(gm)
    choice = phone.locator(".question form", has_text=skill).first
    expect(choice).to_be_visible(timeout=POLLED)
    roll(phone, choice.get_by_role("button", name="Defend"), ours)


def test_three_exchanges_between_a_gm_and_two_phones(visit):
    table = LiveTable("fate")
    for one in (table.ansa, table.brin):
        table.move("sit-out", who=one.pk, out=1)
    dace = table.active(CAPTAIN, name="Dace")  # Shoot +3, Athletics +1
    tesh = table.active(JEDI, name="Tesh", owner=table.fellow)  # Lightsaber +1, Alter +2
    table.move("add-foe", kind="supporting", name="Officer", skill=4, defend=2, boxes=2, slots=1)
    table.move("set-up", real_dice=1)
    table.move("start")
    gm = seated(visit, table.gm, table.url, 1280)
    daces = seated(visit, table.player, dace.get_absolute_url(), 390)
    teshs = seated(visit, table.fellow, tesh.get_absolute_url(), 390)

    def officer():
        (foe,) = tabletop_of(Campaign.objects.get()).encounter.foes
        return {name for name in ("box_1", "box_2", "mild", "down") if foe[name]}

    # Dace's +4 beats +2 by two. The officer's +5 beats his +1 by four, and by two once he invokes.
    strike(daces, gm, "Shoot", "+1", "0")
    assert officer() == {"box_2"}
    close(daces)
    fire(gm, daces, "Dace", "+1", "Athletics", "0")
    drawer = daces.locator("#drawer")
    expect(drawer).to_contain_text("Absorb 4 shifts")
    unfold(daces, "Invoke an aspect")
    press(daces, "+2 from Never runs")
    press(daces, "Take", drawer.locator("form", has_text="Box 2"))
    close(daces)
    table.move("next-round")

    # Tesh ties at +2, for a boost. The officer's +6 beats her +2 by four.
    strike(teshs, gm, "Lightsaber", "+1", "0")
    close(teshs)
    fire(gm, teshs, "Tesh", "+2", "Alter", "0")
    way = teshs.locator("#drawer form", has_text="Box 2 and a mild consequence")
    way.get_by_label("The consequence").fill("Singed")
    press(teshs, "Take", way)
    close(teshs)
    table.move("next-round")

    # Her boost turns two shifts into four: more than box 1 and a mild consequence can hold.
    strike(teshs, gm, "Lightsaber", "+3", "0")
    gm.get_by_role("link", name="Answer").click(timeout=POLLED)
    expect(gm.locator("#drawer")).to_contain_text("Invoke “Singed” for +2")
    press(gm, "Go on", gm.locator("#drawer"))
    assert officer() == {"box_2", "mild"}
    expect(teshs.locator("#drawer")).to_contain_text("A hit of 2 shifts", timeout=POLLED)
    unfold(teshs, "Invoke an aspect")
    press(teshs, "+2 from An opening on Officer")
    press(teshs, "Hit", teshs.locator("#drawer"))
    expect(teshs.locator("#drawer")).to_contain_text("A hit of 4 shifts: taken out")
    assert officer() == {"box_2", "down"}

    his, hers = state_of(build_of(dace)), state_of(build_of(tesh))
    assert (his.stress, his.fate_points, his.consequences) == ({"physical": (2,)}, 2, {})
    assert (hers.stress, hers.consequences["self/mild"].text) == ({"physical": (2,)}, "Singed")
