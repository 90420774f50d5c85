"""Fights for the tests of attacks, through the real referee. Real dice are typed as their sum."""

from dataclasses import replace

from rulesets.fate.play import invokes
from rulesets.fate.play.state import state_of
from tests.rulesets.arena import Arena
from tests.rulesets.fate.scenes import CAPTAIN, after

# Ansa shoots at +3 and dodges at +1, and has three physical boxes and four mental ones.
SHOOT = "skill:shoot"
ATHLETICS = "skill:athletics"
GUNS = "extra-skill:starship/guns"
SHIP = "ansa/starship"


def sheet(traits, name, kind="player", **rest):
    return replace(after(traits, as_is=True, **rest).build, name=name, kind=kind)


def arena_of(traits=CAPTAIN, *, npc=None, shown=True, **rest):
    builds = {"ansa": sheet(traits, "Ansa", **rest)}
    if npc:
        builds["vex"] = sheet(npc, "Vex", "npc")
    arena = Arena(**builds)
    arena.move("set-up", real_dice=1, numbers_shown=int(shown))
    if npc:
        arena.move("add-npc", npc="vex")
    return arena


def officer(arena, **stats):
    usual = {"skill": 4, "defend": 2, "boxes": 2, "slots": 2}
    return arena.add("supporting", name="Officer", **(usual | stats))


def state(arena, who="ansa"):
    return state_of(arena.builds[who])


def free_invokes(arena, who="ansa"):
    aspects = invokes.every_aspect(arena.builds[who], state(arena, who)).values()
    return [aspect.text for aspect in aspects if aspect.free_to_use]


def labels(arena):
    return [choice.label for choice in arena.question.choices]


def choose(arena, label, **fields):
    (choice,) = [one for one in arena.question.choices if one.label == label]
    return arena.answer(choice.key, **fields)


def shoot(arena, foe, ours, theirs, **fields):
    arena.attack("ansa", foe, weapon=SHOOT, real=ours, **fields)
    return arena.answer(real=theirs)


def shot_at(arena, foe, theirs, ours, **fields):
    arena.attack(foe, "ansa", real=theirs, **fields)
    return arena.answer(ATHLETICS, real=ours)


def party_of(**traits):
    """Players' characters by id, each named after it."""
    arena = Arena(**{who: sheet(held, who.capitalize()) for who, held in traits.items()})
    arena.move("set-up", real_dice=1, numbers_shown=1)
    return arena


def health(arena, foe):
    return arena.fight.glance(arena.foe(foe)).health
