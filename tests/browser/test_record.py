"""The campaign's record, as a GM keeps it."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from characters.models import Attendance, GameSession
from characters.operations import journal, sharing
from tests.browser.pages import faults_of, saved
from tests.characters.views.record.pages import end_session, points, url

LONG = "Wollivan-Tarsk-of-the-Seventeenth-Unbroken-Line-of-Hyperspace-Scouts"
DODGE = {"skill:dodge": "0D+1"}


def test_a_gm_ends_the_evening_mends_the_grid_and_approves_several(visit, world):
    bram = world.active(name="Bram")
    nyx = world.active(name="Nyx", owner=world.fellow)
    start = points(bram)
    page = visit(world.gm, world.campaign.get_absolute_url(), width=390)
    page.get_by_role("link", name="Record session").click()
    page.get_by_label("Character Points each").fill("6")
    page.get_by_label("Bram: ± CP").fill("2")
    page.get_by_label("Nyx: came").uncheck()
    page.get_by_label("Recap").fill("We **ran**.")
    page.get_by_role("button", name="Record the session").click()
    expect(page.locator("strong")).to_have_text("ran")
    assert (points(bram), points(nyx)) == (start + 8, start)

    asked = [world.ask(bram, DODGE), world.ask(nyx, DODGE)]
    page.get_by_role("link", name="Overview").click()
    page.get_by_label("Tick Bram’s request").check()
    page.get_by_label("Note to Nyx’s player").fill("Half typed")
    page.get_by_label("Nyx, session 1: missed").dblclick()
    saved(page)
    expect(page.get_by_label("Nyx, session 1: played")).to_be_focused()
    assert Attendance.objects.get(character=nyx).present

    world.award(nyx, bonus=True, cp=1)
    expect(page.get_by_text("Bonus award")).to_be_visible()  # by polling
    expect(page.get_by_label("Note to Nyx’s player")).to_have_value("Half typed")
    page.get_by_role("button", name="Approve those ticked").click()
    expect(page.get_by_text("Approved 1 request.")).to_be_visible()
    for one in asked:
        one.refresh_from_db()
    assert [one.status for one in asked] == ["approved", "pending"]


@pytest.mark.parametrize(("width", "theme"), [(360, "dark"), (1440, "light")])
def test_the_records_pages_are_accessible_and_fit(visit, world, settings, width, theme):
    settings.EMAIL_ENABLED = True
    character = world.active(name=LONG)
    other = world.active(owner=world.fellow)
    recap = f"# {LONG}\n\n| a | b |\n|-|-|\n| {LONG} | 2 |\n\n    {LONG}"
    for _ in range(12):
        end_session(world, {"all-cp": "1", "title": LONG, "recap": recap, "gm_notes": LONG})
    for one in (character, other):
        world.ask(one, DODGE)
    session = GameSession.objects.last().pk
    entry = journal.add(world.gm_access, "place", journal.Writing(LONG, recap, gm_only=True)).pk
    sharing.set_link(world.access_to(character), wanted=True)
    character.refresh_from_db()
    tabs = ("", "-sessions", "-timeline", "-journal", "-people", "-settings")
    paths = [
        *(url(world, f"campaign{tab}") for tab in tabs),
        url(world, "new-game-session"),
        *(url(world, name, session) for name in ("game-session", "edit-game-session")),
        *(url(world, name, entry) for name in ("journal-entry", "edit-journal-entry")),
        *(reverse(name, args=[character.pk]) for name in ("history", "catch-up", "sharing")),
        reverse("shared-sheet", args=[character.share_token]),
    ]
    page = visit(world.gm, paths[0], width=width, theme=theme)
    faults = []
    for path in paths:
        page.goto(path)
        faults += [(path, fault) for fault in faults_of(page)]
    assert faults == []
