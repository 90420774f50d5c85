"""The ways to make and answer an attack. A page's are pressed as that page draws them."""

from urllib.parse import urlencode

from django.contrib.messages import get_messages

from characters.models import Character
from characters.presenters.attacks import attack_card
from characters.queries.fights import load_fight, venue_of
from tests.rulesets.fuzzer.offers import offers_in
from tests.world import api_client, client_for

WORDS = "Mist"


class AsDrawn:
    """In place of the fuzzer's `Random`: it changes no control."""

    def random(self):
        return 1

    def choice(self, options):
        return options[0]


class Route:
    def __init__(self, field):
        self.field = field

    def latest(self):
        return self.field.campaign.attacks.latest("id")

    def question(self):
        return attack_card(load_fight(venue_of(self.field.gm_access)), self.latest()).question

    def play(self, case, pick):
        self.field.load_dice(case, "attack")
        self.declare(case)
        return self.finish(case, pick)

    def finish(self, case, pick):
        """`pick` chooses among a question's choices."""
        while question := self.question():
            self.field.load_dice(case, question.key)
            self.answer(question, pick(question).key)
        return self.latest().attack


class Api(Route):
    """As the GM."""

    def __init__(self, field):
        super().__init__(field)
        self.client = api_client(field.gm)

    def post(self, path, **body):
        address = f"/api/v1/campaigns/{self.field.campaign.pk}/table/{path}"
        reply = self.client.post(address, body, "application/json")
        assert reply.status_code == 200, reply.text

    def declare(self, case):
        ends = {"attacker": case.attacker, "target": case.target}
        self.post("attacks", **ends, weapon=case.weapon, own_dice=True)

    def by_hand(self, case, fields):
        self.post("hits", target=case.target, fields=fields, own_dice=True)

    def answer(self, question, choice):
        path = f"attacks/{self.latest().pk}/answer"
        self.post(path, choice=choice, fields={"words": WORDS}, own_dice=True)


class Table(Route):
    """As the GM, from the table's dialogs."""

    def __init__(self, field):
        super().__init__(field)
        self.gm = client_for(field.gm)

    def declare(self, case):
        query = urlencode({"who": case.attacker, "target": case.target})
        assert self._press(self.gm, f"aim/?{query}", action="fight-attack", weapon=case.weapon)

    def answer(self, question, choice):
        dialog = f"attacks/{self.latest().pk}/"
        assert self._press(self.gm, dialog, action="fight-answer", choice=choice)

    def _press(self, client, dialog, **wanted):
        page = client.get(self.field.url + dialog, headers={"HX-Request": "true"}).text
        return press(client, page, f"{self.field.url}act/", wanted)


class Sheet(Table):
    """As the player, from the sheet of whoever acts. Stat lines have only the table."""

    def __init__(self, field):
        super().__init__(field)
        self.player = client_for(field.player)

    def declare(self, case):
        if tabs := self.tabs_of(case.attacker):
            query = urlencode({"aim.target": case.target})
            wanted = {"action": "fight-attack", "weapon": case.weapon}
            assert any(self.press_on(tab, query, wanted) for tab in tabs), case
        else:
            super().declare(case)

    def answer(self, question, choice):
        if tabs := self.tabs_of(question.who):
            assert self.press_on(tabs[0], "", {"action": "fight-answer", "choice": choice})
        else:
            super().answer(question, choice)

    def tabs_of(self, who):
        """The first, and then any for a ship."""
        build = self.field.fight.builds.get(who)
        if build is None:
            return []
        first, *others = (tab.key for tab in self.field.game.play.tabs(build))
        sheet = Character(pk=who).get_absolute_url()
        return [f"{sheet}play/{key}/" for key in sorted([first, *others], key=self._is_elsewhere)]

    def _is_elsewhere(self, tab):
        return not (self.field.in_ships and tab in ("ship", "space", "extras"))

    def press_on(self, tab, query, wanted):
        return press(self.player, self.player.get(f"{tab}?{query}").text, f"{tab}act/", wanted)


def press(client, page, address, wanted):
    """Press the page's button that sends these fields. Says whether there was one."""
    for offer in offers_in(page):
        if offer.enabled and all(offer.fixed.get(name) == [wanted[name]] for name in wanted):
            assert not refusals_of(client, address, offer)
            return True
    return False


def refusals_of(client, address, offer):
    fields = offer.filled(AsDrawn()) | {"own_dice": "1", "words": WORDS, "key": ""}
    reply = client.post(address, fields)
    assert reply.status_code == 302
    client.cookies.pop("messages", None)
    return [str(message) for message in get_messages(reply.wsgi_request)]
