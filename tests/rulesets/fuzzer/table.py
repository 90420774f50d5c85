"""Pressing at random on the table, and in the dialogs that it opens."""

import re
from collections import Counter
from html import unescape

from tests.rulesets.fuzzer.offers import offers_in
from tests.rulesets.fuzzer.tally import Tally

DIALOG = re.compile(r'<a\s[^>]*href="([^"]*)"[^>]*\sdata-drawer')


def offers_at(watcher, random, most=1):
    """What the page offers, and what some of its dialogs do."""
    offers = offers_in(watcher.page.markup)
    kinds = {}
    for link in map(unescape, DIALOG.findall(watcher.page.markup)):
        kinds.setdefault(link.removeprefix(watcher.base).split("/")[0], []).append(link)
    chosen = random.sample(list(kinds.values()), min(most, len(kinds)))
    for links in (*chosen, kinds.get("menu", [watcher.url])):  # most moves are in a row's menu
        reply = watcher.client.get(random.choice(links), headers={"HX-Request": "true"})
        assert reply.status_code == 200, reply.request
        offers += offers_in(reply.text)
    return [offer for offer in offers if "action" in offer.fixed]  # others go to other views


def press_at_random(watcher, random):
    """Attacks, which have the most to show, are pressed more often than the rest."""
    watcher.poll()
    tally = Tally((), random)
    offers = [offer for offer in offers_at(watcher, random, most=4) if offer.enabled]
    tally.successes = Counter({one.action for one in offers if "fight-" not in one.action})
    if offers:
        reply = watcher.post(**tally.choose(offers).filled(random) | {"key": random.getrandbits(64)})
        assert reply.status_code in (200, 422)
