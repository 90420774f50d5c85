"""Pressing at random on the table, and in the dialogs that it opens."""

import re
from collections import Counter
from html import unescape

from tests.rulesets.fuzzer.offers import offers_in
from tests.rulesets.fuzzer.tally import Tally

DIALOG = re.compile(r'<a\s[^>]*href="([^"]*)"[^>]*\sdata-drawer')


def dialogs_of(watcher):
    """The addresses of the dialogs that the page opens, by kind."""
    links = {}
    for link in map(unescape, DIALOG.findall(watcher.page.markup)):
        links.setdefault(link.removeprefix(watcher.base).split("/")[0], []).append(link)
    return links


def offers_behind(watcher, link):
    reply = watcher.client.get(link, headers={"HX-Request": "true"})
    assert reply.status_code == 200, link
    return [one for one in offers_in(reply.text) if "action" in one.fixed]  # others are no moves


def offers_at(watcher, random, kind=None):
    """What the page offers, and what one of its dialogs does: of this kind, if it has any."""
    links = dialogs_of(watcher)
    alike = links.get(kind) or random.choice(list(links.values()))
    return offers_in(watcher.page.markup) + offers_behind(watcher, random.choice(alike))


def towards_done(watcher):
    """Done if a player's character has the turn, or else Next. Chance alone seldom gets there."""
    offers = offers_in(watcher.page.markup)
    onward = [one for one in offers if one.action == "next-turn"]
    for link in dialogs_of(watcher).get("menu", ())[:12] if onward else ():
        offers += offers_behind(watcher, link)
    return [one for one in offers if one.action == "done"] or onward


def search(watcher, random, missing):
    """The offers of the first dialog that has one of the `missing` actions, or else of any."""
    if "done" in missing and (onward := towards_done(watcher)):
        return onward
    if random.random() < 0.3:
        links = dialogs_of(watcher)
        likely = [*links["add"], *links.get("order", ())[:1], *links.get("hit", ())[:1]]
        likely += links.get("menu", ())[:12]
        for link in likely:
            if found := [one for one in offers_behind(watcher, link) if one.action in missing]:
                return [one for one in found if one.enabled] or offers_at(watcher, random)
    return offers_at(watcher, random)


def press_at_random(watcher, random):
    """Attacks, which have the most to show, are pressed more often than the rest."""
    kind = random.choice(["aim", "attacks", "menu", None])
    offers = [offer for offer in offers_at(watcher, random, kind) if offer.enabled]
    tally = Tally((), random)
    tally.successes = Counter(one.action for one in offers if "fight-" not in one.action)
    if offers:
        fields = tally.choose(offers).filled(random)
        assert watcher.post(**fields | {"key": random.getrandbits(64)}).status_code in (200, 422)
