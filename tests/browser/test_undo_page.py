import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.rulesets.eote.scenes import PILOT
from tests.world import World


@pytest.mark.parametrize("width", [390, 1280])
def test_a_gm_reads_what_an_undo_will_do_and_then_does_it(visit, transactional_db, width):
    world = World("eote")
    pilot = world.active(PILOT)
    world.buy(pilot, {"specialization:scout": 1})
    world.buy(pilot, {"skill:survival": 2})
    page = visit(world.gm, reverse("history", args=[pilot.pk]), width=width)

    page.get_by_role("link", name="Undo entry 1").click()
    expect(page.get_by_text("it would have cost 25 XP")).to_be_visible()
    page.get_by_label("Reason").fill("Wrong tree")
    page.get_by_role("button", name="Undo entry 1").click()

    expect(page.get_by_text("30 XP came back")).to_be_visible()
    expect(page.get_by_text("Wrong tree · Kept at the price paid")).to_be_visible()
