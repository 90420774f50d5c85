"""Counts which actions have succeeded, and steers play towards those that have not."""

from collections import Counter

from tests.rulesets.chaos import JUNK


class Tally:
    def __init__(self, wanted, random):
        self.wanted = set(wanted)
        self.random = random
        self.successes = Counter()
        self.refusals = {}  # the latest for each action

    @property
    def missing(self):
        """The wanted actions that have never succeeded, each with what became of it."""
        names = sorted(self.wanted - self.successes.keys())
        return {name: self.refusals.get(name, "No page offered it.") for name in names}

    def choose(self, offers):
        """One of the offers. The less often its action has succeeded, the likelier it is."""
        by_action = {}
        for offer in offers:
            by_action.setdefault(offer.action, []).append(offer)
        weights = [1 / (0.2 + self.successes[name]) for name in by_action]
        (alike,) = self.random.choices(list(by_action.values()), weights)
        return self.random.choice(alike)


def with_junk(fields, random):
    """The same press, with nonsense in one field."""
    names = [name for name in fields if name not in ("action", "character", "key")]
    return fields | {random.choice([*names, "real"]): [random.choice(JUNK)]}
