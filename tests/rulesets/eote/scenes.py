"""Characters for the tests, and a party that plays them."""

from dataclasses import replace

from rulesets import get_ruleset
from rulesets.core import Item
from rulesets.eote.play.checks import current_check
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.state import PlayState, ShipState
from tests.rulesets.arena import Arena
from tests.rulesets.driver import Driver
from tests.rulesets.making import verdict

EOTE = get_ruleset("eote")
# Agility 3, Piloting - Space 2, Gunnery 1, and 2 in everything else: 80 XP left.
PILOT = {
    "species:human": 1,
    "career:smuggler": 1,
    "first-specialization:pilot": 1,
    "career-rank:piloting-space": 1,
    "specialization-rank:piloting-space": 1,
    "specialization-rank:gunnery": 1,
    "attribute:agility": 3,
    "obligation:debt": 10,
}


def gear(*keys, worn=True):
    names = {entry.id: entry.name for entry in EOTE.stock}
    return tuple(Item(key=key, name=names.get(key, key), equipped=worn) for key in keys)


def person(traits=(), carrying=(), name="Tessa Vane", **rest):
    """The pilot in play, with these traits granted."""
    history = [{"grant": dict(traits)}] if traits else []
    build = verdict("eote", PILOT, history=history, name=name, **rest).build
    return replace(build, gear=gear(*carrying))


def ship(model="yt-1300-light-freighter", **play):
    return verdict("eote", {f"ship:{model}": 1}, kind="ship", name="Moth", play=play).build


def shown(build, value):
    return EOTE.values(build)[value].shown


class Party(Driver):
    """Characters and ships by id. `as_` chooses the one who acts."""

    def __init__(self, **builds):
        first = next(iter(builds))
        super().__init__(builds.pop(first), who=first, seed=7, **builds)

    def state_of(self, who):
        return self.builds[who].play

    def pool(self, **tray):
        """Set the tray, and return its pool in letters."""
        self.do("tray", **tray)
        return current_check(InPlay(self.scene)).pool.letters

    def offers(self):
        found = self.play.show_roll(self.roll, None).offers
        return {offer.spend.key: (offer.cost, offer.symbol) for offer in found}


def skirmish(traits=(), carrying=("weapon:blaster-pistol",), **play):
    """The pilot as `me` and a friend as `pal`, at a table where enemies' numbers are shown."""
    arena = Arena(me=person(traits, carrying, play=play), pal=person(name="Zev"))
    arena.move("set-up", numbers_shown=1)
    return arena


def dogfight(traits=(), model="yt-1300-light-freighter", **play):
    """A `pilot` and a `gunner` aboard the `ship`, against the fighter "1"."""
    crew = {s: person(traits, name=s, play={"station": s}) for s in ("pilot", "gunner")}
    arena = Arena(ship=ship(model, **play), **crew)
    arena.move("set-up", numbers_shown=1)
    arena.add("ship", soak=2, threshold=6, silhouette=3, damage=6, rating=3, skill=1, linked=1)
    return arena


def pool_of(arena, attacker, target="", weapon=None, **options):
    """The letters of an attack's pool, by default the main attack's."""
    offers = arena.offers(attacker, target, **options)
    return str(offers[weapon or next(iter(offers))].pool.shown)


def rules_against(arena, attacker, target="", weapon=None, **options):
    """The names of the rules that forbid an attack, by default the main one."""
    offers = arena.offers(attacker, target, **options)
    return [breach.rule for breach in offers[weapon or next(iter(offers))].breaches]


def armed(arena, kind="rival", **weapon):
    """Add a stat line with one weapon, which rolls yyyy, and return its id."""
    numbers = {"name": "Gun", "rating": 4, "skill": 4, **weapon}
    return arena.add(kind, rating=4, skill=4, **{f"weapon-0-{k}": v for k, v in numbers.items()})


def health_of(arena, foe):
    return arena.fight.glance(arena.foe(foe)).health


def play_of(arena, who):
    build = arena.builds[who]
    return (ShipState if build.kind == "ship" else PlayState).model_validate(build.play)
