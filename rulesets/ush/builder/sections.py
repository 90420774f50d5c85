"""The rows of each step."""

from collections.abc import Iterable, Iterator

from rulesets.core import Build, Entry
from rulesets.core.choices import (
    Adder,
    Bench,
    Pick,
    Row,
    Section,
    Stepper,
    Text,
    Toggle,
    offer,
    paged,
)
from rulesets.core.lists import CARDS, Size
from rulesets.core.problems import Offer
from rulesets.core.text import counted, listed
from rulesets.core.traits import split
from rulesets.ush.builder.tree import tree
from rulesets.ush.models import Example, Merit, Power, Schtick, Ship, Side, Skill, Template, Weapon
from rulesets.ush.play.checks import check_plan, closed
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import Plan
from rulesets.ush.play.state import UshState
from rulesets.ush.rules import traits
from rulesets.ush.rules.advancement import cost
from rulesets.ush.rules.legality import barred, has_merit
from rulesets.ush.rules.traits import name_of, rank_of

_SKILLS = Size(60, 18)
_SCHTICKS = Size(80, 24)
_POWERS = Size(36, 15)
_LONGEST_TRACK = 10
_SCHTICK_INTROS = {
    "blade": "For the lightsabre. Only one Guard is active at a time.",
    "gun": "For pistols and rifles.",
    "combat": "For bare hands and hand weapons, but not lightsabres.",
    "pilot": "For the cockpit. These have no taps.",
}


def sections(bench: Bench, step: str) -> list[Section]:
    make = {
        "template": _templates,
        "attributes": _attributes,
        "skills": _skills,
        "merits": _merits,
        "schticks": _schticks,
        "powers": _powers,
        "ship": _ships,
    }.get(step)
    return [s for s in make(bench) if s.rows or s.template] if make else []


def _card(build: Build, entry: Entry, facts: Iterable[tuple[str, object]] = ()) -> Row:
    held, reason = bool(build.rank(entry.id)), barred(build, entry.id)
    return Row(
        entry.id,
        entry.name,
        Pick(f"pick:{entry.kind}", entry.id, held, disabled=bool(reason) and not held),
        entry.summary,
        tuple((label, str(fact)) for label, fact in facts if fact),
        locked=f"{entry.name} {reason}." if reason else "",
        held=held,
    )


def _templates(bench: Bench) -> Iterator[Section]:
    build, template = bench.build, traits.template_of(bench.build)
    listing = bench.listing("templates", build.unbanned(Template), CARDS)
    rows = tuple(_card(build, t, _template_facts(t)) for t in listing.items)
    yield from paged(listing, Section("templates", rows=rows, cards=True, wide=True))
    if traits.may_use_force(build) or build.keys("side"):
        sides = tuple(_card(build, side) for side in build.unbanned(Side))
        yield Section("sides", "Side", sides, cards=True, wide=True)
    if template and (example := build.content.of(Example).get(template.key)):
        yield Section("example", "In a hurry?", (_example_row(build, example),), wide=True)


def _template_facts(template: Template) -> list[tuple[str, object]]:
    force = f"{template.force_power} / {template.force_attack} / {template.force_defence}"
    own: list[tuple[str, object]] = [("Fortune", template.fortune)]
    if template.force:
        own = [
            ("Lightsabre", template.lightsabre),
            ("Force Power / Attack / Defence", force),
            ("Power picks", template.power_picks),
            ("Blade schticks", template.blade_schticks),
        ]
    return [
        *own,
        ("Other schticks", template.other_schticks),
        ("Attributes", template.attribute_points),
        ("Skills", template.skill_dots),
        ("Willpower", template.willpower),
        ("Defence", template.defence),
    ]


def _example_row(build: Build, example: Example) -> Row:
    active = listed([name_of(build, f"schtick:{key}") for key in example.active])
    weapon = build.content.of(Weapon)[example.weapon].name
    hint = "A finished character. It replaces the choices you have made so far."
    button = "Use this example"
    own_side = traits.side_of(build)
    for side in build.content.of(Side).values():
        if own_side and side != own_side and side.id in example.traits:
            hint += f" It also changes your side from {own_side.name} to {side.name}."
            button += f", and change side to {side.name}"
    return Row(
        example.id,
        example.name,
        summary=f"{example.summary} Suggested loadout: {weapon}, with {active}.",
        hint=hint,
        offers=(Offer(button, "example", example.key),),
    )


def _dots(bench: Bench, trait: str, chance: float | None = None, hint: str = "") -> Row:
    build, entry = bench.build, traits.entry_of(bench.build.rules, trait)
    rank, cap = rank_of(build, trait), traits.cap_of(build, trait)
    low = int(trait in traits.ATTRIBUTES or traits.given(build, trait) > 0)
    low = rank_of(bench.base, trait) if bench.base else low
    fixed = trait in traits.SET_BY_TEMPLATE and not (bench.advancing or build.as_is)
    priced = bench.advancing and rank < cap
    pips = max(cap - low, 0) if cap <= _LONGEST_TRACK else 0
    stepper = Stepper(f"rank:{trait}", rank, low, max(cap, low), pips, 5, owned=low)
    return Row(
        trait,
        name_of(build, trait),
        None if fixed else stepper,
        summary=entry.summary if entry else "",
        total=trait if rank or not (isinstance(entry, Skill) and entry.restricted) else "",
        chance=chance,
        price=f"{cost(build, {trait: rank + 1})} XP" if priced else "",
        hint=hint,
        held=rank > 0,
    )


def _template_rows(bench: Bench, wanted: Iterable[str]) -> tuple[Row, ...]:
    build, typed = bench.build, bench.advancing or bench.build.as_is
    shown = (t for t in wanted if rank_of(build, t) or (typed and not barred(build, t)))
    return tuple(_dots(bench, trait) for trait in shown)


def _attributes(bench: Bench) -> Iterator[Section]:
    yield Section("attributes", "Attributes", tuple(_dots(bench, t) for t in traits.ATTRIBUTES))
    rows = _template_rows(bench, (t for t in traits.SET_BY_TEMPLATE if t != traits.LIGHTSABRE))
    title = "Special ratings" if bench.advancing or bench.build.as_is else "Set by your template"
    yield Section("special", title, rows)


def skill_plan(bench: Bench, skill: Skill) -> Plan | None:
    """The skill's usual roll, or None if it may not be rolled."""
    state = UshState(attribute=skill.attribute, skill=skill.key, needed=max(bench.difficulty, 1))
    character = InPlay(bench.build, state)
    return None if closed(character, skill) else check_plan(character)


def _skills(bench: Bench) -> Iterator[Section]:
    build = bench.build
    groups: dict[str, list[Row]] = {trait: [] for trait in (*traits.ATTRIBUTES, traits.WILLPOWER)}
    listing = bench.listing(
        "skills", build.unbanned(Skill), _SKILLS, group_of=lambda skill: skill.attribute
    )
    for skill in listing.items:
        if skill.id != traits.LIGHTSABRE:
            plan = skill_plan(bench, skill)
            hint = "The first dot is free." if traits.given(build, skill.id) else ""
            hint = hint if plan else "Cannot be rolled without a dot."
            row = _dots(bench, skill.id, plan.chance if plan else None, hint)
            groups[f"attribute:{skill.attribute}"].append(row)
    by_attribute = (
        Section(split(trait).key, name_of(build, trait), tuple(rows), total=trait)
        for trait, rows in groups.items()
    )
    yield from paged(listing, *by_attribute)
    yield Section("lightsabre", "Lightsabre pool", _template_rows(bench, [traits.LIGHTSABRE]))


def _merits(bench: Bench) -> Iterator[Section]:
    build = bench.build
    listing = bench.listing("merits", build.unbanned(Merit))
    merits = listing.items
    single = (row for merit in merits if not merit.prompt for row in _merit_rows(build, merit))
    people = (row for merit in merits if merit.prompt for row in _merit_rows(build, merit))
    yield from paged(
        listing,
        Section("merits", "Background", tuple(single)),
        Section(
            "people", "People you know", tuple(people), intro="Take each as often as you like."
        ),
    )


def _merit_rows(build: Build, merit: Merit) -> Iterator[Row]:
    name, reason = name_of(build, merit.id), barred(build, merit.id)
    held, free = bool(rank_of(build, merit.id)), bool(traits.given(build, merit.id))
    toggle = Toggle(f"rank:{merit.id}", held, disabled=free or (bool(reason) and not held))
    yield Row(
        merit.id,
        name,
        Adder(f"add:{merit.id}", merit.prompt) if merit.prompt and not reason else toggle,
        merit.summary,
        price="" if build.as_is else counted(merit.picks, "pick") if merit.picks else "Free",
        locked=f"{name} {reason}." if reason else "",
        held=held,
    )
    for trait, _ in build.of_kind("merit"):
        if trait.key == merit.key and trait.detail:
            yield Row(
                str(trait), trait.detail, Toggle(f"rank:{trait}", True), held=True, indent=True
            )


def _schticks(bench: Bench) -> Iterator[Section]:
    build = bench.build
    usable = build.unbanned(Schtick)
    if not traits.may_use_force(build):  # nothing else bars a schtick
        usable = [s for s in usable if s.type != "blade" or build.rank(s.id)]
    listing = bench.listing(
        "schticks", usable, _SCHTICKS, group_of=lambda one: f"{one.type} schticks"
    )
    groups = []
    for kind, intro in _SCHTICK_INTROS.items():
        rows = tuple(_schtick_row(bench, one) for one in listing.items if one.type == kind)
        groups.append(Section(kind, f"{kind.capitalize()} schticks", rows, intro=intro))
    yield from paged(listing, *groups)


def _schtick_row(bench: Bench, schtick: Schtick) -> Row:
    build, merit = bench.build, f"merit:{schtick.merit}"
    held, owned = bool(build.rank(schtick.id)), bool(bench.owned(schtick.id))
    locked = bool(schtick.merit) and not has_merit(build, merit)
    rivals = listed([name_of(build, f"schtick:{key}") for key in schtick.conflicts], "or")
    both = offer(f"Take it with {name_of(build, merit)}", {merit: 1, schtick.id: 1})
    price = f"{cost(build, {schtick.id: 1})} XP" if bench.advancing else ""
    return Row(
        schtick.id,
        schtick.name,
        Toggle(f"rank:{schtick.id}", held, disabled=owned or (locked and not held)),
        f"{schtick.summary} Tap: {schtick.tap}" if schtick.tap else schtick.summary,
        price="Owned" if owned else price,
        locked=f"Needs the {name_of(build, merit)} merit." if locked else "",
        hint=f"Never active with {rivals}." if rivals else "",
        offers=(both,) if locked and not bench.advancing else (),
        held=held,
    )


def _powers(bench: Bench) -> Iterator[Section]:
    listing = bench.listing("powers", bench.build.unbanned(Power), _POWERS)
    drawn = tree(bench, listing)
    yield from paged(
        listing, Section("powers", wide=True, template="rulesets/ush/tree.html", data=drawn)
    )


def _ships(bench: Bench) -> Iterator[Section]:
    build = bench.build
    ships = [s for s in build.unbanned(Ship) if build.rank(s.id) or not barred(build, s.id)]
    if not bench.advancing:
        name = Text(f"note:{traits.STARSHIP}", build.notes.get(traits.STARSHIP, ""), "Optional")
        yield Section("name", rows=(Row("ship", "Your ship's name", name),), wide=True)
    listing = bench.listing("ships", ships, CARDS)
    rows = tuple(_card(build, ship, _ship_facts(ship)) for ship in listing.items)
    yield from paged(listing, Section("ships", rows=rows, cards=True, wide=True))


def _ship_facts(ship: Ship) -> list[tuple[str, object]]:
    return [
        ("Thrust", ship.thrust),
        ("Manoeuvrability", ship.manoeuvrability),
        ("Payload", ship.payload),
        ("Armour", ship.ace_armour),
    ]
