"""Adversaries and saved encounters for tests, made through the real operations."""

import json

from characters.operations import adversaries, saved_encounters
from characters.operations.encounter import move
from characters.operations.saved_encounters import Plan
from characters.queries.library import Library
from rulesets.core.encounter import Foe
from rulesets.core.play import Params


def adversary(world, name="Dock Guard", campaign_access=None, **more):
    """One of the GM's own, of the game's first kind. Numbers left out are the usual ones."""
    campaign_access = campaign_access or world.gm_access
    kind = next(iter(Library(campaign_access).kinds))
    return adversaries.create(campaign_access, Foe(id="", name=name, kind=kind, **more))


def encounter(world, *lines, name="Dock Nine", notes=""):
    """Each line is an adversary or an NPC, how many, and whether they are hidden."""
    library = Library(world.gm_access)
    plan = Plan(name, notes)
    for one, count, hidden in lines:
        plan = plan.adding(library.find(str(one.pk)), count, hidden=hidden)
    return saved_encounters.add(world.gm_access, plan)


def guarded_dock(world):
    return encounter(world, (adversary(world), 2, False))


def bouncer(world):
    """A stat line at the table, with the id 1."""
    move(world.gm_access, "add-foe", Params({"kind": "person", "name": "Bouncer"}))


def library_file(ruleset="d6", **changes):
    foe = {"id": "", "name": "Dock Guard", "kind": "person"} | changes
    document = {"holosheet_adversaries": 1, "ruleset": ruleset, "adversaries": [foe]}
    return json.dumps(document).encode()
