"""D6 gear on a phone: the last grenade and its Undo, and choosing what a ship is flown with."""

from playwright.sync_api import expect

from tests.browser.pages import faults_of, saved
from tests.browser.test_d6_play import press, tab
from tests.world import SMUGGLER, World, build_of

ACE = SMUGGLER | {
    "skill:blaster": "4D",
    "skill:grenade": "6D",
    "specialization:blaster:Heavy pistol": "5D+2",
    "skill:space-transports": "4D+1",
    "specialization:space-transports:YT-1300 transports": "6D+1",
    "specialization:starship-gunnery:Turrets": "1D",
}
GEAR = [
    {"key": "weapon:heavy-blaster-pistol", "name": "Modified DL-44", "own": {"damage": "5D+1"}},
    {"key": "weapon:frag-grenade", "name": "Frag grenade"},
]


def test_the_last_grenade_comes_back_with_undo_and_a_pilot_chooses_a_skill(visit, transactional_db):
    world = World()
    ace = world.active(ACE, as_is=True, gear=GEAR)
    world.active({"ship:yt-1300": 1}, kind="ship", unowned=True, as_is=True, name="Kestrel")
    page = visit(world.player, tab(ace, "play"), 390)
    expect(page.locator("#attacks .offer").first).to_contain_text("Heavy pistol · Damage 5D+1")
    press(page, "Attack with Frag grenade")
    expect(page.locator("#attacks")).to_contain_text("Frag grenade, same blast")
    assert [item.name for item in build_of(ace).gear] == ["Modified DL-44"]
    page.keyboard.press("Escape")
    press(page, "Undo")
    expect(page.locator("#attacks")).not_to_contain_text("same blast")
    assert [item.name for item in build_of(ace).gear] == ["Modified DL-44", "Frag grenade"]

    page.goto(tab(ace, "ship"))
    helm = page.locator("#helm .pool").first
    expect(helm).to_contain_text("YT-1300 transports")
    expect(helm.locator(".why")).to_have_text("10D")
    page.get_by_text("Specializations aboard").click()
    page.get_by_label("Piloting").select_option(label="Space Transports 8D")
    saved(page)
    expect(helm.locator(".why")).to_have_text("8D")
    assert not faults_of(page)
