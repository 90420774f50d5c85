"""The pages that the app draws from its database: the GM's table, and a sheet's gear and log."""

import re
from html import unescape
from random import Random

import pytest
from django.urls import reverse

from characters.operations import play
from characters.queries.audit import audit
from characters.views.sheet import HANDING_OVER
from rulesets.core.gear import GEAR_ACTIONS
from rulesets.core.gear.pieces import pieces
from rulesets.core.play import Params
from tests.games import games_with_demos
from tests.rulesets import chaos
from tests.rulesets.fuzzer.names import UNDO_LAST, sheet_actions, table_moves
from tests.rulesets.fuzzer.offers import offers_in
from tests.rulesets.fuzzer.starts import fuzzing_of, read_presses
from tests.rulesets.fuzzer.table import offers_at, search
from tests.rulesets.fuzzer.tally import Tally, with_junk
from tests.tabletop import Watcher
from tests.world import World, build_of, client_for

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]
MOST_PRESSES = 400
# These take away what other moves need, so they come last.
ENDINGS = {"remove-foe", "sit-out", "group", "end-battle", "remove-piece", "remove-aspect"}
WITH_GEAR = [game for game in games_with_demos() if game.has_gear]
OPENER = re.compile(r'href="(\?[^"#]*)[^"]*"\s+data-opens')


def recruit(world, name, **fields):
    traits = chaos.demo_plans(world.game)[0]["characters"][0]["file"]["traits"]
    return world.active(traits, name=name, **fields)


class GearTab:
    """The tab as a live page has it. Its address says what is open."""

    def __init__(self, user, url):
        self.client = client_for(user)
        self.url = url
        self.open("")

    def open(self, query):
        self.query = query
        self.html = self.client.get(self.url + query).text

    def post(self, **fields):
        headers = {"HX-Request": "true", "HX-Current-URL": self.url + self.query}
        reply = self.client.post(f"{self.url}act/", fields, headers=headers)
        if reply.status_code == 200:
            self.html = reply.text
        return reply


def offers_on_gear_tab(tab, random, sought):
    """Open a part, an item or a ware, and now and then one more, until something is on offer."""
    for opened in range(20):
        offers = offers_in(tab.html)
        enabled = {offer.action for offer in offers if offer.enabled}
        if (sought & enabled and random.random() < 0.7) or (enabled and opened >= 3):
            return offers
        links = [unescape(link) for link in OPENER.findall(tab.html)]
        tab.open(random.choice(random.choice([links, links[:3]])))
    raise AssertionError("Nothing that the tab opens has a button.")


def press_until_all_succeed(page, offers_of, *, wanted, known, least):
    """Make at least `least` presses. Returns the wanted actions that never succeeded."""
    random = Random(0)
    tally = Tally(wanted, random)
    for number in range(MOST_PRESSES):
        if number >= least and not tally.missing:
            break
        is_early = number < 300 and tally.missing.keys() - ENDINGS - {"start"}
        held_back = ENDINGS if is_early else set()
        sought = tally.missing.keys() - held_back
        offers = offers_of(page, random, sought)
        assert {offer.action for offer in offers} <= known
        usable = [one for one in offers if one.enabled and one.action not in held_back]
        untried = [one for one in usable if one.action in sought - tally.refusals.keys()]
        offer = tally.choose(untried or usable)
        # A long form is seldom filled in well by chance, and some moves are offered only once.
        is_owed = offer.action in tally.missing
        is_plain = is_owed and offer.action in tally.refusals and random.random() < 0.5
        fields = offer.filled(random, as_drawn=is_plain) | {"key": [f"press-{number}"]}
        is_junk = not is_owed and random.random() < 0.3
        if is_junk:
            fields = with_junk(fields, random)
        reply = page.post(**fields)
        assert reply.status_code in (200, 422), fields
        if reply.status_code == 422:
            tally.refusals[offer.action] = reply.context["notices"][0]
        elif not is_junk:
            tally.successes[offer.action] += 1
    return tally.missing


@pytest.mark.parametrize("game", games_with_demos(), ids=lambda game: game.key)
def test_every_move_succeeds_from_the_table(game):
    world = World(game.key)
    character_access = world.access_to(recruit(world, "Ansa"), world.gm)
    for action, fields in read_presses(fuzzing_of(game).before_the_table):
        play.act(character_access, action, Params(fields))
    recruit(world, "Vex", kind="npc", unowned=True)
    url = reverse("campaign-table", args=[world.campaign.pk])
    known = table_moves(game) | sheet_actions(game)
    # No page offers the unlisted moves, and encounters are saved on another.
    wanted = table_moves(game) - game.encounter.unlisted_foe_moves - {"start-saved"}
    wanted |= {"fight-attack", "fight-hit", "fight-undo"} if game.attacks else set()
    wanted -= fuzzing_of(game).seldom_reached
    gm = Watcher(world.gm, url)
    for action, fields in read_presses(fuzzing_of(game).at_the_table):
        assert gm.post(action=action, key=action, **fields).status_code == 200
    for kind in game.encounter.kinds(game.rules()):
        gm.post(action="add-foe", kind=kind.key, key=kind.key, **{"skill-0-name": "Sneak"})
    assert press_until_all_succeed(gm, search, wanted=wanted, known=known, least=30) == {}
    offered = offers_at(Watcher(world.player, url), Random(0), "menu")
    assert {offer.action for offer in offered} <= known


def things_to_carry(game):
    """Many of each of two wares of each kind, or of one own thing where the catalogue has none."""
    by_kind = {}
    for ware in game.catalogue(game.rules()):
        item = {"key": ware.key, "name": ware.name, "quantity": 99}
        by_kind.setdefault(ware.key.partition(":")[0], []).append(item)
    for kind in game.gear.kinds:
        by_kind.setdefault(kind, [{"kind": kind, "name": kind, "quantity": 99}])
    return [item for items in by_kind.values() for item in items[:2]]


@pytest.mark.parametrize("game", WITH_GEAR, ids=lambda game: game.key)
def test_every_gear_action_succeeds_from_the_gear_tab(game):
    world = World(game.key)
    character = recruit(world, "Ansa", gear=things_to_carry(game), as_is=True)
    recruit(world, "Bex", owner=world.fellow, as_is=True)
    build = build_of(character)
    tab = GearTab(world.player, reverse("tab", args=[character.pk, "gear"]))
    put_away = {"target": "stash", "item": build.gear[0].name, "quantity": 50}
    assert tab.post(action="gear-give", **put_away).status_code == 200
    wanted = {*GEAR_ACTIONS, *HANDING_OVER, UNDO_LAST}
    if not game.has_credits:
        wanted.remove("credits")
    if not any(len(game.gear.uses(build, piece)) > 1 for piece in pieces(build)):
        wanted.remove("gear-use")
    missing = press_until_all_succeed(
        tab, offers_on_gear_tab, wanted=wanted, known=sheet_actions(game), least=20
    )
    assert missing == {}
    assert audit()[1] == []
    log = client_for(world.player).get(reverse("tab", args=[character.pk, "log"]))
    assert log.status_code == 200
