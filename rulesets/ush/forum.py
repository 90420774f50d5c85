"""The sheet as it is posted at the head of a forum game."""

from collections.abc import Iterable, Iterator

from rulesets.core import Build
from rulesets.core.forum import Block, Forum, Line, balance_lines, gear_lines, joined, quoted
from rulesets.core.text import counted
from rulesets.core.traits import split
from rulesets.ush.models import Merit, Power
from rulesets.ush.play import carried
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.rules import traits
from rulesets.ush.rules.bonuses import rating
from rulesets.ush.rules.traits import name_of, rank_of

IN_HAND = "Carried weapon in hand"
# Lists of schticks in the play state, each of which bears on the totals.
LOADOUT = {
    "active": "Active",
    "tapped": "Tapped",
    "spent": "Spent",
    "alternatives": "Set to their other bonus",
}


def title(build: Build, name: str) -> str:
    template = traits.template_of(build)
    return f"{name} ({quoted(template.name)})" if template else name


def blocks(build: Build) -> Iterator[Block]:
    character = InPlay.of(build)
    side = traits.side_of(build)
    own = [trait for trait in (traits.DEFENCE, traits.FORTUNE) if rank_of(build, trait)]
    force = [trait for trait in traits.FORCE_RATINGS if rank_of(build, trait)]
    skills = [skill.id for skill in traits.skills(build) if rank_of(build, skill.id)]
    yield Block("", [Line("Side", side.name)] if side else [])
    yield Block("ATTRIBUTES", _rated(character, [*traits.ATTRIBUTES, traits.WILLPOWER, *own]))
    yield Block("THE FORCE", _rated(character, force))
    yield Block("SKILLS", _rated(character, skills))
    yield Block("MERITS", [_merit(build, trait) for trait in traits.merits_of(build)])
    yield Block("SCHTICKS", [Line("", quoted(s.name)) for s in traits.schticks_of(build)])
    yield Block("POWERS", [_power(character, power) for power in traits.powers_of(build)])
    yield Block("IN PLAY", [*_in_play(character), *balance_lines(build), *gear_lines(build)])


def _rated(character: InPlay, rated: Iterable[str]) -> Iterator[Line]:
    build = character.build
    for trait in rated:
        rank = rank_of(build, trait)
        bonus = int(rating(build, trait, character.lasting).shown) - rank
        yield Line(quoted(name_of(build, trait)), f"{rank} ({bonus:+})" if bonus else rank)


def _merit(build: Build, trait: str) -> Line:
    _, key, detail = split(trait)
    merit = build.content.of(Merit)[key]
    text = quoted(name_of(build, merit.id))
    if detail:
        text += f" ({quoted(detail)})"
    if merit.picks and trait != traits.JEDI_KNIGHT:
        text = f"{counted(merit.picks, 'Merit')} to {text}"
    return Line("", text)


def _power(character: InPlay, power: Power) -> Line:
    name = quoted(name_of(character.build, power.id))
    if character.build.rank(power.id) < traits.MASTERED:
        return Line("", name)
    effects = ", ".join(quoted(m.name) for m in character.masteries if m.power == power.key)
    return Line("", f"{name} ({effects or 'mastered'})")


def _in_play(character: InPlay) -> Iterator[Line]:
    build = character.build
    state = character.state
    yield Line("Health", character.health.shown)
    if state.damage:
        yield Line("Damage taken", state.damage)
    is_carried = character.weapon.key in carried.weapons(build)
    yield Line(IN_HAND if is_carried else "Weapon", quoted(character.weapon.name))
    if state.armour_rating:
        yield Line("Armour rating", state.armour_rating)
    for field, label in LOADOUT.items():
        yield from joined(label, (quoted(s.name) for s in character.owned(getattr(state, field))))
    if ship := traits.ship_of(build):
        yield Line("Ship", quoted(ship.name))
    if name := build.notes.get(traits.STARSHIP):
        yield Line("Ship's name", name)


FORUM = Forum(title=title, blocks=blocks)
