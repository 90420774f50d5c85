"""The pages that the app draws from its database: the GM's table, and a sheet's gear and log."""

from random import Random

import pytest
from django.urls import reverse

from characters.operations import play
from rulesets.core.gear import GEAR_ACTIONS
from rulesets.core.play import Params
from tests.games import games_with_demos
from tests.rulesets import chaos
from tests.rulesets.fuzzer.names import UNDO_LAST, sheet_actions, table_moves
from tests.rulesets.fuzzer.offers import offers_in
from tests.rulesets.fuzzer.starts import fuzzing_of, read_presses
from tests.rulesets.fuzzer.table import offers_at, search
from tests.rulesets.fuzzer.tally import Tally, with_junk
from tests.tabletop import Watcher
from tests.world import World, client_for

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]
MOST_PRESSES = 400
# These take away what other moves need, so they come last.
ENDINGS = {"remove-foe", "sit-out", "group", "end-battle", "remove-piece", "remove-aspect"}
SELLING = [game for game in games_with_demos() if game.catalogue(game.rules())]


def recruit(world, name, **fields):
    traits = chaos.demo_plans(world.game)[0]["characters"][0]["file"]["traits"]
    return world.active(traits, name=name, **fields)


class GearTab:
    """Each reply holds the whole tab."""

    def __init__(self, user, url):
        self.client = client_for(user)
        self.url = url
        self.html = self.client.get(url).text

    def post(self, **fields):
        reply = self.client.post(f"{self.url}act/", fields, headers={"HX-Request": "true"})
        if reply.status_code == 200:
            self.html = reply.text
        return reply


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


@pytest.mark.parametrize("game", SELLING, ids=lambda game: game.key)
def test_every_gear_action_succeeds_from_the_gear_tab(game):
    world = World(game.key)
    worn = [ware for ware in game.catalogue(game.rules()) if ware.wearable][:1]
    gear = [{"key": ware.key, "name": ware.name, "quantity": 99} for ware in worn]
    character = recruit(world, "Ansa", gear=gear, as_is=True)
    url = reverse("tab", args=[character.pk, "gear"])
    actions = {*GEAR_ACTIONS, UNDO_LAST}
    tab = GearTab(world.player, url)
    missing = press_until_all_succeed(
        tab, lambda tab, *_: offers_in(tab.html), wanted=actions, known=actions, least=20
    )
    assert missing == {}
    log = client_for(world.player).get(reverse("tab", args=[character.pk, "log"]))
    assert log.status_code == 200
