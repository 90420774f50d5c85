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
from rulesets.eote.rules.dice import Modifier, assemble
from rulesets.eote.rules.equipment import offered, quality_name
from rulesets.eote.rules.stats import CharacterStats, HeldTalent
from rulesets.eote.rules.traits import choice_name

_ACTIVATIONS = {
    "action": "Actions",
    "maneuver": "Maneuvers",
    "incidental": "Incidentals",
    "out-of-turn": "Out of turn",
    "passive": "Always on",
}


def panel(in_play: InPlay, tab: str) -> dict[str, Any]:
    if in_play.build.kind == "ship":
        return bridge.ship_panel(in_play)
    panels = {"play": _play, "skills": _skills, "talents": _talents, "ship": bridge.ship_panel}
    return {**panels[tab](in_play), "turn": _turn(in_play), "tray": shown_tray(in_play)}


def _turn(in_play: InPlay) -> dict[str, Any]:
    state = in_play.state
    passed = [waiting for waiting in in_play.party.waiting if waiting.giver != in_play.id]
    return {
        "acted": state.turn.acted,
        "maneuvers": state.turn.maneuvers,
        "limit": turns.maneuver_limit(in_play),
        "strain": turns.maneuver_strain(in_play),
        "waiting": [Modifier(w.label, w.effect, w.amount) for w in (*state.waiting, *passed)],
    }


def _play(in_play: InPlay) -> dict[str, Any]:
    stats, state = in_play.stats, in_play.state
    injuries = in_play.build.content.of(Injury)
    suffered = [(injuries[c.key], c.active) for c in state.criticals if c.key in injuries]
    derived = {value.id: value for value in values.derived(stats)}
    return {
        "tracks": [
            bridge.track("wounds", "Wounds", state.wounds, values.wound_threshold(stats)),
            bridge.track("strain", "Strain", state.strain, in_play.strain_threshold()),
        ],
        "figures": [values.soak(stats), in_play.defense("melee"), in_play.defense("ranged")],
        "load": derived["derived:encumbrance"],
        "capacity": derived["derived:encumbrance-threshold"],
        "overload": stats.overload,
        "stimpack": max(health.FIRST_STIMPACK - state.stimpacks, 0),
        "criticals": [(injury, health.severity(injury), active) for injury, active in suffered],
        "critical_bonus": 10 * len(state.criticals) - stats.bonus("criticals_taken"),
        "injuries": injuries.values(),
        "weapons": list(_weapons(in_play)),
        "party": in_play.party,
        "obligation": _obligation(in_play),
        "motivations": [
            label(in_play.build, str(t)) for t, _ in in_play.build.of_kind("motivation")
        ],
    }


def _weapons(in_play: InPlay) -> Iterator[dict[str, Any]]:
    content = in_play.build.content
    for key, weapon in attacks.weapons(in_play.stats).items():
        skill = content.of(Skill)[weapon.skill]
        modifiers = values.skill_modifiers(in_play.stats, skill)
        yield {
            "key": key,
            "weapon": weapon,
            "skill": skill,
            "pool": assemble([*modifiers, *attacks.quality_modifiers(in_play.stats, weapon)]),
            "damage": sum(amount for _, amount in attacks.damage_parts(in_play, weapon, "")),
            "qualities": [
                quality_name(content.of(Quality)[q], n) for q, n in weapon.qualities.items()
            ],
        }


def _obligation(in_play: InPlay) -> dict[str, Any]:
    build, bands = in_play.build, party.chart(in_play)
    entries = obligation.entries(in_play.stats)
    owed, limit = bands[-1].high if bands else 0, in_play.stats.options.obligation_limit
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


def _skills(in_play: InPlay) -> dict[str, Any]:
    stats = in_play.stats
    attributes = stats.content.of(Attribute)
    groups: dict[str, list[dict[str, Any]]] = {"general": [], "combat": [], "knowledge": []}
    listing = in_play.scene.window.cut("skills", stats.skills, SKILLS, in_play.build.named_keys)
    for skill in listing.items:
        groups[skill.group].append(
            {
                "skill": skill,
                "attribute": attributes[skill.attribute].name,
                "rank": stats.rank(skill.key),
                "career": skill.key in stats.career_skills,
                "pool": assemble(values.skill_modifiers(stats, skill)),
            }
        )
    ratings = [(entry, stats.ratings[key]) for key, entry in attributes.items()]
    shown = [(group, skills) for group, skills in groups.items() if skills or not listing.paging]
    return {"ratings": ratings, "groups": shown, "paging": listing.paging}


def _talents(in_play: InPlay) -> dict[str, Any]:
    stats = in_play.stats
    held = sorted(stats.talents.values(), key=lambda held: held.talent.name)
    groups = [
        (title, [_talent(in_play, h) for h in held if h.talent.activation == activation])
        for activation, title in _ACTIVATIONS.items()
    ]
    powers = []
    for power in stats.powers.values():
        cells = [cell for key, cell in power.tree.cells.items() if key in stats.cells_in(power)]
        upgrades = Counter((cell.name, cell.summary) for cell in cells)
        powers.append((power, [(*upgrade, count) for upgrade, count in upgrades.items()]))
    return {
        "groups": [group for group in groups if group[1]],
        "powers": powers,
        "force_rating": stats.force_rating,
        "species": stats.species if in_play.build.keys("species") else None,
    }


def _talent(in_play: InPlay, held: HeldTalent) -> dict[str, Any]:
    talent, content = held.talent, in_play.build.content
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
        "note": in_play.build.notes.get(turns.note_key(held), ""),
        "spent": talent.key in in_play.state.used,
        "where": where,
        "usable": talent.activation != "passive" and not where,
        "efforts": [(ranks, ranks * talent.strain_cost) for ranks in efforts],
    }


def at_the_table(in_play: InPlay, value: str) -> Value | None:
    """The values that play changes. Any other is as the builder shows it."""
    kind, _, key = value.partition(":")
    if in_play.ships and (found := bridge.ship_value(in_play, value)):
        return found
    if in_play.id not in in_play.people:
        return None
    if value == "derived:strain-threshold":
        return in_play.strain_threshold()
    if value in ("derived:melee-defense", "derived:ranged-defense"):
        return in_play.defense(key.removesuffix("-defense"))
    if kind == "damage" and (weapon := attacks.weapons(in_play.stats).get(key)):
        terms = [Term(*part) for part in attacks.damage_parts(in_play, weapon, "")]
        return Value(
            value, f"{weapon.name} damage", added(terms), tuple(terms), ("Each success adds 1.",)
        )
    return None


def glance(build: Build) -> Glance:
    if build.kind == "ship":
        ship, model = read_state(ShipState, build.play), ships.model_of(build)
        harms = {"hull": (ship.hull, model.hull), "strain": (ship.strain, model.strain)}
        return _glance(harms, "Disabled", "Damaged" if ship.hull else "", "Spaceworthy")
    stats, state = CharacterStats.of(build), read_state(PlayState, build.play)
    harms = {
        "wounds": (state.wounds, int(values.wound_threshold(stats).shown)),
        "strain": (state.strain, int(strain_threshold(stats, state).shown)),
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
