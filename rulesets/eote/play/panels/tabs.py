"""What each of a character's tabs shows."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from rulesets.core import Build, Term, Value
from rulesets.core.lists import SKILLS
from rulesets.core.play import Glance, read_state
from rulesets.core.review import label
from rulesets.core.text import counted
from rulesets.core.values import added
from rulesets.eote import ships
from rulesets.eote.hardware import CrewAction, Quality
from rulesets.eote.models import Attribute, Injury, Obligation, Skill
from rulesets.eote.play import attacks
from rulesets.eote.play.actions import health, party, turns
from rulesets.eote.play.in_play import InPlay, strain_threshold
from rulesets.eote.play.panels import ship as bridge
from rulesets.eote.play.panels.tray import shown_tray
from rulesets.eote.play.state import PlayState, ShipState
from rulesets.eote.rules import obligation, values
from rulesets.eote.rules.character import Character, Held
from rulesets.eote.rules.dice import Modifier, assemble
from rulesets.eote.rules.equipment import offered, quality_name
from rulesets.eote.rules.traits import choice_name

_ACTIVATIONS = {
    "action": "Actions",
    "maneuver": "Maneuvers",
    "incidental": "Incidentals",
    "out-of-turn": "Out of turn",
    "passive": "Always on",
}


def panel(seat: InPlay, tab: str) -> dict[str, Any]:
    if seat.build.kind == "ship":
        return bridge.ship_panel(seat)
    panels = {"play": _play, "skills": _skills, "talents": _talents, "ship": bridge.ship_panel}
    return {**panels[tab](seat), "turn": _turn(seat), "tray": shown_tray(seat)}


def _turn(seat: InPlay) -> dict[str, Any]:
    state = seat.state
    passed = [waiting for waiting in seat.party.waiting if waiting.giver != seat.id]
    return {
        "acted": state.turn.acted,
        "maneuvers": state.turn.maneuvers,
        "limit": turns.maneuver_limit(seat),
        "strain": turns.maneuver_strain(seat),
        "waiting": [Modifier(w.label, w.effect, w.amount) for w in (*state.waiting, *passed)],
    }


def _play(seat: InPlay) -> dict[str, Any]:
    character, state = seat.character, seat.state
    injuries = seat.build.content.of(Injury)
    suffered = [(injuries[c.key], c.active) for c in state.criticals if c.key in injuries]
    derived = {value.id: value for value in values.derived(character)}
    return {
        "tracks": [
            bridge.track("wounds", "Wounds", state.wounds, values.wound_threshold(character)),
            bridge.track("strain", "Strain", state.strain, seat.strain_threshold()),
        ],
        "figures": [values.soak(character), seat.defense("melee"), seat.defense("ranged")],
        "load": derived["derived:encumbrance"],
        "capacity": derived["derived:encumbrance-threshold"],
        "overload": character.overload,
        "stimpack": max(health.FIRST_STIMPACK - state.stimpacks, 0),
        "criticals": [(injury, health.severity(injury), active) for injury, active in suffered],
        "critical_bonus": 10 * len(state.criticals) - character.bonus("criticals_taken"),
        "injuries": injuries.values(),
        "weapons": list(_weapons(seat)),
        "party": seat.party,
        "obligation": _obligation(seat),
        "motivations": [label(seat.build, str(t)) for t, _ in seat.build.of_kind("motivation")],
    }


def _weapons(seat: InPlay) -> Iterator[dict[str, Any]]:
    content = seat.build.content
    for key, weapon in attacks.weapons(seat.character).items():
        skill = content.of(Skill)[weapon.skill]
        modifiers = values.skill_modifiers(seat.character, skill)
        yield {
            "key": key,
            "weapon": weapon,
            "skill": skill,
            "pool": assemble([*modifiers, *attacks.quality_modifiers(seat.character, weapon)]),
            "damage": sum(amount for _, amount in attacks.damage_parts(seat, weapon, "")),
            "qualities": [
                quality_name(content.of(Quality)[q], n) for q, n in weapon.qualities.items()
            ],
        }


def _obligation(seat: InPlay) -> dict[str, Any]:
    build, bands = seat.build, party.chart(seat)
    entries = obligation.entries(seat.character)
    owed, limit = bands[-1].high if bands else 0, seat.character.options.obligation_limit
    types = (o for o in offered(build, Obligation) if o.id not in (*entries, obligation.UNNAMED))
    return {
        "entries": [(t, label(build, t), n, build.notes.get(t, "")) for t, n in entries.items()],
        "options": [
            *((trait, label(build, trait)) for trait in entries),
            *((one.id, one.name, "A new one") for one in types),
        ],
        "chart": bands,
        "total": owed,
        "chance": min(owed, 100) / 100,
        "limit": limit if 0 < limit < owed else 0,
    }


def _skills(seat: InPlay) -> dict[str, Any]:
    character = seat.character
    attributes = character.content.of(Attribute)
    groups: dict[str, list[dict[str, Any]]] = {"general": [], "combat": [], "knowledge": []}
    listing = seat.scene.window.cut("skills", character.skills, SKILLS, seat.build.named_keys)
    for skill in listing.items:
        groups[skill.group].append(
            {
                "skill": skill,
                "attribute": attributes[skill.attribute].name,
                "rank": character.rank(skill.key),
                "career": skill.key in character.career_skills,
                "pool": assemble(values.skill_modifiers(character, skill)),
            }
        )
    ratings = [(entry, character.ratings[key]) for key, entry in attributes.items()]
    shown = [(group, skills) for group, skills in groups.items() if skills or not listing.paging]
    return {"ratings": ratings, "groups": shown, "paging": listing.paging}


def _talents(seat: InPlay) -> dict[str, Any]:
    character = seat.character
    held = sorted(character.talents.values(), key=lambda held: held.talent.name)
    groups = [
        (title, [_talent(seat, h) for h in held if h.talent.activation == activation])
        for activation, title in _ACTIVATIONS.items()
    ]
    powers = []
    for power in character.powers.values():
        cells = [cell for key, cell in power.tree.cells.items() if key in character.cells_in(power)]
        upgrades = Counter((cell.name, cell.summary) for cell in cells)
        powers.append((power, [(*upgrade, count) for upgrade, count in upgrades.items()]))
    return {
        "groups": [group for group in groups if group[1]],
        "powers": powers,
        "force_rating": character.force_rating,
        "species": character.species if seat.build.keys("species") else None,
    }


def _talent(seat: InPlay, held: Held) -> dict[str, Any]:
    talent, content = held.talent, seat.build.content
    aboard = any(action.talent == talent.key for action in content.of(CrewAction).values())
    where = (
        "In the pool builder"
        if talent.when
        else "After a roll"
        if talent.reroll or talent.hit_adds
        else ""
    )
    efforts = range(1, min(held.ranks, 10) + 1) if talent.strain_cost else ()
    where = "On the Ship tab" if aboard else where
    return {
        "talent": talent,
        "ranks": held.ranks,
        "choice": choice_name(content, ",".join(held.choices)),
        "note": seat.build.notes.get(turns.note_key(held), ""),
        "spent": talent.key in seat.state.used,
        "where": where,
        "usable": talent.activation != "passive" and not where,
        "efforts": [(ranks, ranks * talent.strain_cost) for ranks in efforts],
    }


def at_the_table(seat: InPlay, value: str) -> Value | None:
    """The values that play changes. Any other is as the builder shows it."""
    kind, _, key = value.partition(":")
    if seat.ships and (found := bridge.ship_value(seat, value)):
        return found
    if seat.id not in seat.people:
        return None
    if value == "derived:strain-threshold":
        return seat.strain_threshold()
    if value in ("derived:melee-defense", "derived:ranged-defense"):
        return seat.defense(key.removesuffix("-defense"))
    if kind == "damage" and (weapon := attacks.weapons(seat.character).get(key)):
        terms = [Term(*part) for part in attacks.damage_parts(seat, weapon, "")]
        return Value(
            value, f"{weapon.name} damage", added(terms), tuple(terms), ("Each success adds 1.",)
        )
    return None


def glance(build: Build) -> Glance:
    if build.kind == "ship":
        ship, model = read_state(ShipState, build.play), ships.model_of(build)
        harms = {"hull": (ship.hull, model.hull), "strain": (ship.strain, model.strain)}
        return _glance(harms, "Disabled", "Damaged" if ship.hull else "", "Spaceworthy")
    character, state = Character.of(build), read_state(PlayState, build.play)
    harms = {
        "wounds": (state.wounds, int(values.wound_threshold(character).shown)),
        "strain": (state.strain, int(strain_threshold(character, state).shown)),
    }
    injuries = build.content.of(Injury)
    if any(c.key in injuries and injuries[c.key].fatal for c in state.criticals):
        return Glance("Dead", "down")
    hurt = (
        counted(len(state.criticals), "critical")
        if state.criticals
        else "Wounded" * bool(state.wounds)
    )
    return _glance(harms, "Incapacitated", hurt, "Unhurt")


def _glance(harms: dict[str, tuple[int, int]], down: str, hurt: str, well: str) -> Glance:
    figures = tuple((unit, f"{harm}/{limit}") for unit, (harm, limit) in harms.items())
    if any(harm > limit for harm, limit in harms.values()):
        return Glance(down, "down", figures)
    return Glance(hurt, "hurt", figures) if hurt else Glance(well, "ok", figures)
