"""The stash follows other people's moves, and the GM's catalogue is searched as it is typed in."""

from playwright.sync_api import expect

from rulesets.core import Item
from rulesets.core.gear.moves import STASH
from tests.characters.views.stash.crew import MEDPAC, Crew


def test_loot_reaches_an_open_stash_and_is_taken_with_one_tap(visit):
    crew = Crew("d6")
    crew.stock(STASH, Item(name="Idol"))
    player = visit(crew.player, crew.address("campaign-stash"), width=390)
    gm = visit(crew.gm, crew.address("campaign-loot"), width=390)

    gm.get_by_label("How many").fill("2")
    gm.get_by_label("How many").press("Enter")
    gm.get_by_role("searchbox", name="Find by name").fill("medp")
    expect(gm.get_by_role("button", name="Give")).to_have_count(1)
    gm.get_by_role("button", name="Give Medpac").click()
    expect(gm.locator("#notices")).to_contain_text("The party’s stash gained 2 × Medpac.")
    expect(gm.get_by_role("searchbox", name="Find by name")).to_have_value("medp")

    player.get_by_role("button", name=f"Take {MEDPAC.name}").click()
    expect(player.locator("#notices")).to_contain_text("Ansa took 1 × Medpac")
    assert crew.has() == ({"Idol": 1, "Medpac": 1}, 0)


def test_rows_that_someone_else_has_just_shifted_take_no_tap_for_a_moment(visit):
    crew = Crew("d6")
    crew.stock(STASH, MEDPAC, Item(name="Idol"))
    player = visit(crew.player, None, width=390)
    player.clock.install(time=0)
    player.goto(crew.address("campaign-stash"))
    player.clock.pause_at(600)
    idol = player.get_by_role("button", name="Take Idol")

    crew.give(crew.fellow, STASH, crew.brin, item="Medpac")
    with player.expect_response("**/*seen=*"):
        player.clock.fast_forward(5000)
    expect(player.get_by_role("button", name="Take Medpac")).to_have_count(0)
    expect(idol).to_have_css("pointer-events", "none")
    player.clock.run_for(700)
    expect(idol).to_have_css("pointer-events", "auto")
