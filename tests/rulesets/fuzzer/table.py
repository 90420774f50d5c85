"""Pressing at random on the table, and in the dialogs that it opens."""

import re
from collections import Counter
from html import unescape

from tests.rulesets.fuzzer.offers import offers_in
from tests.rulesets.fuzzer.tally import Tally

DIALOG = re.compile(r'<a\s[^>]*href="([^"]*)"[^>]*\sdata-drawer')
SLOW_TO_CHANGE = ("add", "best", "call")  # these are long, so each is fetched once


def offers_at(watcher, random, kinds=("menu", None)):
    """What the page offers, and what one dialog of each of these kinds does. None is any kind."""
    links = {}
    for link in map(unescape, DIALOG.findall(watcher.page.markup)):
        links.setdefault(link.removeprefix(watcher.base).split("/")[0], []).append(link)
    _, _, from_the_turn_on = watcher.page.markup.partition("aria-current")
    acting = [link for link in DIALOG.findall(from_the_turn_on) if "/menu/" in link][:1]
    links.get("menu", []).extend(acting * 3)  # only whoever acts has Done
    offers = offers_in(watcher.page.markup)
    for kind in kinds:
        kind = kind or random.choice(list(links))
        if kind in links and not (kind in SLOW_TO_CHANGE and kind in watcher.kept):
            reply = watcher.client.get(random.choice(links[kind]), headers={"HX-Request": "true"})
            assert reply.status_code == 200, reply.request
            watcher.kept[kind] = offers_in(reply.text)
        offers += watcher.kept[kind] if kind in links else []
    return [offer for offer in offers if "action" in offer.fixed]  # others go to other views


def press_at_random(watcher, random):
    """Attacks, which have the most to show, are pressed more often than the rest."""
    kinds = random.choice([("aim",), ("attacks",), ("menu",), (None,)])
    offers = [offer for offer in offers_at(watcher, random, kinds) if offer.enabled]
    tally = Tally((), random)
    tally.successes = Counter(one.action for one in offers if "fight-" not in one.action)
    if offers:
        fields = tally.choose(offers).filled(random)
        assert watcher.post(**fields | {"key": random.getrandbits(64)}).status_code in (200, 422)
