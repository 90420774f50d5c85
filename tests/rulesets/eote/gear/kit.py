"""Gear for the tests, and someone with the credits to work on it."""

from rulesets.core import Item
from rulesets.core.build import Fitting, Mod
from rulesets.core.gear.pieces import pieces
from rulesets.core.review import review
from tests.rulesets.eote.scenes import EOTE, Party, person

BARREL = "attachment:augmented-spin-barrel"
ILUM = "attachment:ilum-crystal"
PURSE = 50_000
MECHANIC = {"attribute:intellect": 4, "skill:mechanics": 3}


def name_of(key):
    kind, _, rest = key.partition(":")
    entry = EOTE.stock.find(kind, rest)
    return entry.name if entry else rest


def fitting(key, *mods):
    return Fitting(key=key, name=name_of(key), mods=tuple(Mod(option=one) for one in mods))


def item(key, *fitted, **rest):
    """Each of `fitted` is a `Fitting`, or an attachment's id."""
    fittings = tuple(fitting(one) if isinstance(one, str) else one for one in fitted)
    return Item(**{"key": key, "name": name_of(key), "fittings": fittings, **rest})


def owner(*gear, traits=(), **rest):
    build = person(traits, **rest)
    return build.but(gear=gear, balances={**build.balances, "credits": PURSE})


def workshop(*gear, traits=MECHANIC, homebrew=(), **others):
    return Party(me=owner(*gear, traits=traits, homebrew=list(homebrew)), **others)


def brewed(name, kind="attachment", **entry):
    return {"kind": kind, "entry": {"key": f"hb-{name.lower()}", "name": name, **entry}}


def entry_of(build, name):
    return next(piece.entry for piece in pieces(build) if piece.item.name == name)


def figures(build, name):
    piece = next(piece for piece in pieces(build) if piece.item.name == name)
    return {figure.label: figure for figure in EOTE.gear.figures(build, piece)}


def working(terms):
    return [(term.label, term.amount) for term in terms]


def spent(party):
    return PURSE - party.build.balances["credits"]


def warnings(build):
    return [(one.code.value, one.trait) for one in review(build).warnings]
