"""Star Wars Fate, from an empty builder to play."""

import pytest
from playwright.sync_api import expect

from characters.operations import play
from rulesets.fate.play.state import state_of
from tests.browser.pages import faults_of, saved
from tests.rulesets.fate.scenes import ASPECTS, CAPTAIN, GENERAL, JEDI, SKILLS, SPY
from tests.tabletop import LiveTable, fields_of
from tests.world import World, build_of

pytestmark = pytest.mark.django_db(transaction=True)


def press(page, name, within=None, exact=True):
    (within or page).get_by_role("button", name=name, exact=exact).click()
    saved(page)


def unfold(page, text):
    page.locator("summary", has_text=text).first.click()


def place(page, where, skill):
    page.locator(f"#place-{where}").click()
    press(page, skill, page.locator(":popover-open"), exact=False)


def roll(page, button, dice):
    """With Real dice on, so that the result is known."""
    button.click()
    page.locator("#real-dice input").fill(dice)
    with page.expect_response("**/act/**"):
        page.keyboard.press("Enter")
    saved(page)


def open_tab(visit, traits, tab, theme="dark", **file):
    world = World("fate")
    character = world.active(traits, **file)
    page = visit(world.player, f"{character.get_absolute_url()}play/{tab}/", 390, theme)
    page.get_by_role("button", name="Real dice").click()
    return character, page, page.locator("#drawer")


def test_a_freighter_captain_is_built_and_spends_a_milestone(visit):
    world = World("fate")
    character = world.draft({})
    page = visit(world.player, character.get_absolute_url())

    fields = ["High concept", "Trouble", "Aspect 3", "Aspect 1", "Aspect 2"]
    for field, trait in zip(fields, ASPECTS, strict=True):
        page.get_by_role("textbox", name=field).fill(trait.rpartition(":")[2])
    page.get_by_role("link", name="Next: Skills").click()

    # The top of the pyramid by keyboard: Drive is the sixth skill on offer.
    page.locator("#place-own-4-0").focus()
    for key in ["Enter", *["Tab"] * 6, "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#place-own-4-0")).to_have_text("Drive")
    expect(page.locator("#place-own-4-0")).to_be_focused()
    expect(page.locator(".is-gap")).to_have_count(9)
    places = ["3-0", "3-1", "2-0", "2-1", "2-2", "1-0", "1-1", "1-2", "1-3"]
    for where, trait in zip(places, list(SKILLS)[1:], strict=True):
        place(page, f"own-{where}", trait.removeprefix("skill:"))
    assert faults_of(page) == []

    page.get_by_role("link", name="Next: Extra").click()
    page.get_by_role("radio", name="Starship").check()
    press(page, "YT-100 Freighter")
    press(page, "Raise Guns")
    page.get_by_role("textbox", name="Name").fill("The Second Chance")
    page.get_by_role("link", name="Next: Stunts").click()
    page.get_by_role("textbox", name="New stunt").fill("Ace")
    page.keyboard.press("Enter")
    page.get_by_label("Ace gives +2 to").select_option(label="Drive")
    page.get_by_role("link", name="Review").first.click()
    page.get_by_role("button", name="Send to your GM").click()
    expect(page.get_by_text("Waiting for the GM")).to_be_visible()
    world.approve(character.requests.get())
    built = CAPTAIN | {"stunt:custom:Ace": 1, "stunt-bonus:drive:Ace": 1}
    assert build_of(character).traits == built
    assert build_of(character).notes == {"extra:starship": "The Second Chance"}

    world.award(character, "significant")
    page.goto(f"{character.get_absolute_url()}advance/")
    place(page, "own-3-1", "Notice")
    press(page, "Raise Lore")
    page.get_by_role("link", name="Review basket").click()
    expect(page.locator("main")).to_contain_text("Swap Will and Notice")
    page.get_by_role("button", name="Send to your GM").click()
    expect(page.get_by_text("Waiting for the GM")).to_be_visible()
    world.approve(character.requests.get(status="pending"))
    after = build_of(character)
    assert after.traits == built | {"skill:will": 2, "skill:notice": 3, "skill:lore": 1}
    assert after.balances == {"skill-points": 0, "changes": 0}


def test_a_captain_invokes_takes_a_hit_and_plots_a_course_on_a_phone(visit):
    character, page, drawer = open_tab(visit, CAPTAIN, "skills", "light")
    expect(page.locator(".play-dock")).to_contain_text("81%")  # Great against Fair
    roll(page, page.get_by_role("button", name="Roll Guns"), "+ - 0 0")
    expect(drawer.locator(".verdict")).to_contain_text("Fail")
    unfold(page, "Invoke an aspect")
    press(page, "+2 from Never runs")
    expect(drawer.locator(".verdict")).to_contain_text("Success")
    assert faults_of(page) == []

    page.goto(character.get_absolute_url())
    unfold(page, "Owes the wrong people")
    press(page, "Accept a compel +1")
    unfold(page, "Hit or heal")
    page.get_by_label("Or shifts taken").fill("5")
    press(page, "Take the hit")
    way = drawer.locator("form", has_text="Box 3 and a mild consequence")
    way.get_by_label("The consequence").fill("Winded")
    assert faults_of(page) == []
    press(page, "Take", way)
    page.keyboard.press("Escape")
    expect(page.locator("#health")).to_have_text("Mild consequence")
    press(page, "End the scene")
    state = state_of(build_of(character))
    assert (state.fate_points, state.stress, state.hit) == (3, {}, None)
    assert state.consequences["self/mild"].text == "Winded"

    page.get_by_role("link", name="Starship", exact=True).click()
    page.get_by_label("Distance").fill("7")
    page.get_by_label("Scale").focus()
    expect(page.locator("#travel-time")).to_have_text("3 days 12 hours")
    assert faults_of(page) == []


def test_a_force_effect_is_built_rolled_and_paid_for(visit):
    character, page, drawer = open_tab(visit, JEDI, "force")
    page.locator("#effect-name").fill("Focused")
    page.locator("#effect-aspect").check()
    expect(page.locator("#force-difficulty")).to_have_text("3")
    expect(page.locator("#force-chance")).to_have_text("62%")
    assert faults_of(page) == []
    roll(page, page.get_by_role("button", name="Roll Will"), "0")
    roll(page, drawer.get_by_role("button", name="Roll Alter"), "+1")
    press(page, "Apply the effect", drawer)
    roll(page, page.get_by_role("button", name="Roll Will"), "-1")
    press(page, "Take 3 Dark Side stress", drawer)
    state = state_of(build_of(character))
    assert (state.invokes, state.stress) == ({"Focused": 2}, {"extra:force": (3,)})


def test_a_battle_is_laid_out_and_a_token_routed(visit):
    _, page, drawer = open_tab(visit, GENERAL, "battle")
    unfold(page, "Add a zone")
    page.locator("#zone-name").fill("High orbit")
    page.locator("#zone-text").fill("Debris field")
    press(page, "Add", page.locator("#add-zone"))
    unfold(page, "Field Army")
    press(page, "Take the field")
    unfold(page, "Add an army")
    page.locator("#add-army").get_by_label("Name").fill("Empire")
    press(page, "Add the army")
    expect(page.locator(".token")).to_have_count(8)

    roll(page, page.get_by_role("button", name="Roll Generals").first, "-1")
    page.keyboard.press("Escape")
    press(page, "Ignore “Debris field”")
    expect(page.locator("#zones")).to_contain_text("Ignored by Army")
    roll(page, page.get_by_role("button", name="Attack", exact=True), "0 / 0")
    roll(page, drawer.get_by_role("button", name="Roll Fear"), "0 / 0")
    press(page, "Deal 3 stress: routed", drawer)
    expect(page.locator(".token.routed")).to_have_count(1)
    assert faults_of(page) == []


def test_a_spymaster_pays_for_a_roll_with_the_backup_bases_stress(visit):
    character, page, drawer = open_tab(visit, SPY | {"stunt:backup-base": 1}, "extras")
    roll(page, page.get_by_role("button", name="Roll Resources"), "0")
    press(page, "Backup base stress box 3, for +3")
    expect(drawer.locator(".verdict")).to_contain_text("Success with style")
    assert state_of(build_of(character)).stress == {"extra:spies/backup": (3,)}


def test_waiting_dark_side_stress_heads_every_tab_until_it_is_absorbed(visit):
    waiting = {"hit": {"track": "extra:force", "shifts": 4}}
    character, page, _ = open_tab(visit, JEDI, "play", play=waiting)
    page.set_viewport_size({"width": 390, "height": 720})
    press(page, "End the scene")
    for tab in ("log", "skills", "force", "battle", "play"):
        page.goto(f"{character.get_absolute_url()}play/{tab}/")
        expect(page.locator(".waiting-hit, #unanswered")).to_be_in_viewport(ratio=1)
    unfold(page, "4 Dark Side stress to absorb")
    page.locator(".waiting-hit").get_by_label("The consequence").first.fill("Short-tempered")
    assert faults_of(page) == []
    press(page, "Take box 2 and a mild consequence")
    state = state_of(build_of(character))
    assert (state.hits, state.stress) == ((), {"extra:force": (2,)})


def test_the_gm_fights_a_mass_battle_from_the_table(visit):
    table = LiveTable("fate")
    table.move("add-army", name="Rebels", side=0, kinds="infantry", troops=1)
    table.move("add-army", name="Empire", kinds="armour", troops=3)
    gm = visit(table.gm, table.url)
    board = gm.locator("#mass-battle")
    gm.get_by_role("button", name="Real dice").click()
    board.get_by_label("Attacker").select_option(label="Armour of Empire")
    expect(board.locator("#board-aim")).to_contain_text("Troops +3 against Troops +1")
    roll(gm, board.get_by_role("button", name="Attack", exact=True), "0 / 0")
    roll(gm, board.get_by_role("button", name="Roll Fear"), "+1 / -2")
    unfold(gm, "Invoke on")
    board.get_by_label("Any aspect, for Rebels").fill("Dug in")
    press(gm, "+2", board.locator("form", has=gm.get_by_label("Any aspect, for Rebels")))
    press(gm, "Deal 3 stress: routed", board)
    expect(board.locator(".token.routed")).to_contain_text("Rebels")
    assert faults_of(gm) == []
    player = visit(table.player, table.url, 390)
    expect(player.locator("#mass-battle .token.routed")).to_be_visible()
    expect(player.locator("#mass-battle button")).to_have_count(0)


def test_a_commander_trades_style_for_a_boost_and_spends_it_on_a_defence(visit):
    table = LiveTable("fate")
    general = table.active(GENERAL)
    play.act(table.access_to(general, table.gm), "field-army", fields_of({"kinds": "capital"}))
    table.move("add-army", name="Empire", kinds="capital", fleets=1)
    page = visit(table.player, f"{general.get_absolute_url()}play/battle/", 390)
    page.get_by_role("button", name="Real dice").click()
    roll(page, page.locator("#board-aim").get_by_role("button", name="Attack"), "+2 / 0")
    press(page, "Deal 2 and gain a boost: box 2", page.locator("#drawer"))
    table.move("attack", attacker=4, target=2, real="+4 / 0")
    page.reload()
    unfold(page, "Invoke on")
    assert faults_of(page) == []
    press(page, "+2 for Army from An opening on Capital ships of Empire")
    expect(page.locator("main")).to_contain_text("Capital ships of Army: 1 damage")


def test_the_battle_tab_opens_at_the_top_though_the_armys_targets_are_far_below(visit):
    table = LiveTable("fate")
    general = table.active(GENERAL)
    table.move("add-foe", kind="ship")
    page = visit(table.player, f"{general.get_absolute_url()}play/battle/", 390)
    expect(page.get_by_role("radio", name="Enemy ship")).to_be_checked()
    assert page.evaluate("scrollY") == 0
