"""A demo's party against stock adversaries, and attacks picked at random between them."""

from contextlib import contextmanager
from dataclasses import dataclass
from random import Random

from django.db import transaction

from characters.operations import play_events
from characters.queries.fights import load_fight, venue_of
from rulesets import get_ruleset
from rulesets.core.encounter import Foe
from rulesets.core.participants import bout_between, offers_in, participants
from rulesets.core.play import Params
from rulesets.d6.play import state as d6
from rulesets.eote.play import state as eote
from rulesets.fate.encounter import scene_aspects as fate_table
from rulesets.fate.play import party_state as fate_party
from rulesets.fate.play import state as fate
from rulesets.ush.encounter import state as ush_table
from rulesets.ush.play import state as ush
from tests.tabletop import LiveTable, demo_plan
from tests.world import World

SHIP_KINDS = ("ship", "pilots", "superpilot", "ace", "capital")
# The models of a person's state, a ship's, the party's and the encounter's, which fill in defaults.
STATES = {
    "d6": (d6.PlayState, d6.ShipState, dict, dict),
    "ush": (ush.UshState, None, dict, ush_table.EncounterState),
    "fate": (fate.PlayState, None, fate_party.PartyState, fate_table.EncounterState),
    "eote": (eote.PlayState, eote.ShipState, eote.PartyState, dict),
}


@dataclass(frozen=True)
class Case:
    seed: int
    attacker: str
    target: str
    weapon: str


class Field(LiveTable):
    """Everyone rolls their own dice, so that each roll is a press with dice of its own."""

    def __init__(self, ruleset, *, in_ships, monkeypatch):
        plan = demo_plan(get_ruleset(ruleset))
        World.__init__(self, ruleset, plan.get("options"))
        self.in_ships = in_ships
        self.monkeypatch = monkeypatch
        for one in plan["characters"]:
            file = one["file"]
            kept = {name: file[name] for name in ("name", "kind", "gear", "notes") if name in file}
            is_ship = file.get("kind") == "ship"
            if ruleset == "eote" and not is_ship:
                kept["play"] = {"station": "pilot" if one is plan["characters"][0] else "gunner"}
            self.active(file["traits"], unowned=is_ship, as_is=file.get("as_is", False), **kept)
        for foe in self.game.encounter.adversaries(self.fight.rules):
            if (foe.kind in SHIP_KINDS) == in_ships:
                self.move("add-adversary", adversary=foe.id)
        self.move("set-up", real_dice=1)
        self.move("start")

    @property
    def fight(self):
        return load_fight(venue_of(self.gm_access)).fight

    def cases(self, count):
        """By turns, the party's attack and the enemy's."""
        fight = self.fight
        everyone = participants(fight).values()
        enemies = [one.key for one in everyone if one.side == "foes"]
        people = [one.key for one in everyone if _is_person(one)]
        ships = [one.key for one in everyone if _is_partys_ship(one)]
        for seed in range(count):
            random = Random(seed)
            for _ in range(20):
                ends = [random.choice(people), random.choice(enemies)]
                if seed % 2:
                    ends = [ends[1], random.choice(ships if self.in_ships else people)]
                if weapons := self._weapons(fight, *ends):
                    break
            yield Case(seed, *ends, random.choice(weapons))

    def _weapons(self, fight, attacker, target):
        bout = bout_between(fight, attacker, target)
        usable = [one for one in offers_in(bout, Params()) if not (one.refusal or one.breaches)]
        is_enemy = isinstance(bout.attacker.body, Foe)
        return [offer.key for offer in usable if is_enemy or offer.aboard == self.in_ships]

    def load_dice(self, case, step):
        """The same dice for the same step of an attack, however it is reached."""
        self.monkeypatch.setattr(play_events, "DICE", Random(f"{case.seed} {step}"))

    def everything(self):
        """Play states, points, gear, the party's state and the encounter."""
        fight = self.fight
        person, ship, shared, own = STATES[self.game.key]
        found = {"shared": dict(shared(**fight.shared)), "own": dict(own(**fight.encounter.own))}
        for who, build in fight.builds.items():
            state = (ship if build.kind == "ship" else person)(**build.play)
            found[who] = dict(state) | {"points": build.balances, "gear": build.gear}
        for foe in fight.foes:
            found[foe.id] = {name: number for name, number in foe.stats.items() if number}
        return found


def _is_person(one):
    return one.side == "party" and not one.part and one.body.kind == "player"


def _is_partys_ship(one):
    return one.side == "party" and ("ship" in one.part or one.body.kind == "ship")


@contextmanager
def and_back():
    """Whatever is done inside is gone afterwards."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
