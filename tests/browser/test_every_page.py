"""Every page passes axe at WCAG AA in both themes, and fits 360 px with a long name."""

import json

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from characters.models import Campaign, Character, User
from tests.browser.pages import faults_of, saved
from tests.characters.views.roles import Stage
from tests.characters.views.test_roles import ROUTES
from tests.games import games_with_demos
from tests.world import World, client_for

PHONE = (360, "dark")
DESKTOP = (1440, "light")
LONG = "Mitth'raw'nuruodo-of-the-Chiss-Ascendancy-and-the-Seventh-Fleet, Grand Admiral (retired)"


def lengthen_names():
    Character.objects.update(name=LONG)
    Campaign.objects.update(name=LONG)
    User.objects.filter(username="player").update(
        username="a-player-with-a-name-of-forty-characters"
    )


@pytest.fixture
def inspect(pytestconfig):
    """`inspect(page, paths)` reads each on a narrow phone in the dark, and gives the faults.

    Every third is also read on a desktop in the light, or with `--exhaustive` every one.
    """
    stride = 1 if pytestconfig.getoption("--exhaustive") else 3

    def read(page, paths):
        faults = {}
        for number, path in enumerate(paths):
            page.goto(path)
            looks = [DESKTOP, PHONE] if number % stride == 0 else [PHONE]
            for width, theme in looks:
                page.set_viewport_size({"width": width, "height": 800})
                page.emulate_media(color_scheme=theme)
                if found := faults_of(page):
                    faults[f"{path} at {width}"] = found[:3]
        return faults

    return read


def is_page(user, path):
    response = client_for(user).get(path)
    content = response.getvalue().lstrip().lower()
    return response.status_code == 200 and content.startswith(b"<!doctype html")


@pytest.mark.parametrize("part", range(3))
def test_every_page_of_the_app(visit, inspect, part):
    stage = Stage()
    paths = {"gm": [], "owner": []}
    for route in [route for route in ROUTES if route.get and not route.api][part::3]:
        path = reverse(route.name, args=route.args(stage), query=route.query_on(stage))
        role = "gm" if "gm" in route.get else "owner"
        if is_page(stage.users[role], path):
            paths[role].append(path)
    lengthen_names()
    assert len(paths["gm"]) > 5
    for role, own in paths.items():
        assert inspect(visit(stage.users[role]), own) == {}


@pytest.mark.parametrize("game", games_with_demos(), ids=lambda game: game.key)
def test_every_step_and_tab_of_a_game(visit, inspect, game):
    plan = json.loads(
        (game.content_folder.parent / "demo/campaigns.json").read_text(encoding="utf-8")
    )[0]
    world = World(game.key, plan.get("options"))
    file = plan["characters"][0]["file"]
    kept = {key: file[key] for key in ("gear", "notes") if key in file}
    draft = world.draft(file["traits"], **kept)
    active = world.active(file["traits"], **kept)
    lengthen_names()
    client = client_for(world.player)
    sheet = active.get_absolute_url()
    paths = [f"{sheet}play/{tab.key}/" for tab in client.get(sheet).context["tabs"]]
    for base in (f"{draft.get_absolute_url()}build/", f"{sheet}advance/"):
        paths += [
            f"{base}{step.key}/" for step in client.get(base, follow=True).context["builder"].steps
        ]
    assert inspect(visit(world.player), paths) == {}


def test_a_pip_is_bought_and_its_working_read_by_keyboard_alone(visit):
    world = World()
    page = visit(world.player, f"{world.draft().get_absolute_url()}build/skills/")
    page.get_by_role("searchbox", name="Find by name").press_sequentially("dodge")
    raise_dodge = page.get_by_role("button", name="Raise Dodge", exact=True)
    for _ in range(12):
        page.keyboard.press("Tab")
        if raise_dodge.evaluate("button => button === document.activeElement"):
            break
    page.keyboard.press("Enter")
    saved(page)
    expect(raise_dodge).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#popover")).to_contain_text("3D+2")
    page.keyboard.press("Escape")
    expect(page.locator(":focus")).to_have_text("3D+2")
