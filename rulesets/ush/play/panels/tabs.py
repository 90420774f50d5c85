"""What each tab of the sheet shows."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rulesets.core.lists import ROWS, Listing, Size
from rulesets.core.play import Scene
from rulesets.ush.models import Attribute, Mastery, Schtick, Weapon
from rulesets.ush.play import attack, checks, defence
from rulesets.ush.play.actions import force, loadout, recovery
from rulesets.ush.play.blows import has_star
from rulesets.ush.play.in_play import InPlay, clash
from rulesets.ush.play.plans import Plan
from rulesets.ush.play.space import RATINGS, Flight
from rulesets.ush.play.state import ACTIVE_LIMIT
from rulesets.ush.rules import traits
from rulesets.ush.rules.bonuses import rating

Context = dict[str, Any]
TARGETS = (("named", "Named"), ("supermook", "Supermook"), ("mook", "Mook"))
ENEMIES = (("pilot", "Pilot"), ("superpilot", "Superpilot"), ("ace", "Ace"), ("capital", "Capital"))


@dataclass(frozen=True)
class Pool:
    key: str
    name: str
    left: int
    size: int

    @property
    def share(self) -> float:
        return self.left / self.size

    @property
    def marks(self) -> list[bool]:
        return [n < self.left for n in range(min(self.size, 100))]


@dataclass(frozen=True)
class SchtickCard:
    """A schtick. `reason` says why it is idle, cannot be tapped or cannot be readied."""

    schtick: Schtick
    status: str  # ready, tapped, spent, idle or benched
    reason: str = ""
    swaps: tuple[Schtick, ...] = ()  # the active ones that it could take the place of
    choices: tuple[tuple[str, str], ...] = ()
    chosen: str = "0"


@dataclass(frozen=True)
class MasteryRow:
    mastery: Mastery
    cost: int
    reason: str
    plan: Plan | None
    in_use: bool

    @property
    def rolls(self) -> bool:
        return self.plan is not None or self.mastery.use == "premonition"


def _common(character: InPlay) -> Context:
    pools = {
        key: Pool(key, name, max(size - getattr(character.state, field), 0), size)
        for key, (name, field, size) in recovery.pools(character).items()
        if size
    }
    return {
        "state": character.state,
        "pools": pools,
        "points": pools.get("force") or pools.get("fortune"),
        "weapon": character.weapon,
        "limit": ACTIVE_LIMIT,
    }


def _active_card(character: InPlay, schtick: Schtick) -> SchtickCard:
    state = character.state
    if schtick.key in state.spent or schtick.key in state.tapped:
        return SchtickCard(schtick, "spent" if schtick.key in state.spent else "tapped")
    if idle := character.idle(schtick):
        return SchtickCard(schtick, "idle", idle)
    choices = []
    for value, effects in (("0", schtick.standing), ("1", schtick.alternative)):
        named = ((character.build.content.find("effect", key), n) for key, n in effects.items())
        choices.append((value, ", ".join(f"{n:+} {effect.name}" for effect, n in named if effect)))
    return SchtickCard(
        schtick,
        "ready",
        loadout.tap_refusal(character, schtick) if schtick.tap else "",
        choices=tuple(choices) if schtick.alternative else (),
        chosen=str(int(schtick.key in state.alternatives)),
    )


def _benched_card(character: InPlay, active: list[Schtick], schtick: Schtick) -> SchtickCard:
    if schtick.key in character.state.spent:
        return SchtickCard(schtick, "spent", "Spent until a Refresh turn.")
    reason = loadout.ready_refusal(active, schtick)
    swaps = tuple(
        old
        for old in active
        if old.key not in character.state.tapped
        and not any(clash(schtick, other) for other in active if other is not old)
    )
    clashing = any(clash(schtick, other) for other in active)
    return SchtickCard(schtick, "benched", reason if clashing else "", swaps if reason else ())


def _spends(
    character: InPlay, scene: Scene, wanted: Callable[[Mastery], bool]
) -> Listing[MasteryRow]:
    masteries = list(filter(wanted, character.masteries))
    listing = scene.window.cut("masteries", masteries, Size(45, 15), character.state.invoked)
    found = []
    for mastery in listing.items:
        cost, reason = force.cost_of(character, mastery), force.unavailable(character, mastery)
        short = "Too few Force points" if cost > character.force_left else ""
        rolled = mastery.use in force.ROLLED_USES
        plan = checks.mastery_plan(character, mastery, mastery.cost) if rolled else None
        found.append(MasteryRow(mastery, cost, reason or short, plan, mastery in character.invoked))
    return Listing(found, listing.paging)


def play(character: InPlay, scene: Scene) -> Context:
    build, active = character.build, character.active
    bench = [s for s in traits.schticks_of(build) if s not in active and s.type != "pilot"]
    bench.sort(key=lambda schtick: bool(character.idle(schtick)))
    hurt = ((key, InPlay.of(other)) for key, other in scene.others.items())
    return {
        "guards": defence.guards(character),
        "plan": attack.attack_plan(character),
        "active": [_active_card(character, schtick) for schtick in active],
        "bench": [_benched_card(character, active, schtick) for schtick in bench],
        "refreshable": loadout.refreshable(character),
        "spent": character.owned(character.state.spent),
        "invoked": character.invoked,
        "weapons": _weapons(character),
        "threats": list(defence.THREATS.items()),
        "nominates": character.bonuses.needs("nominated"),
        "force_defence": rating(build, traits.FORCE_DEFENCE, character.unarmed),
        "reminders": defence.defence_reminders(character),
        "spends": _spends(character, scene, _protects),
        "treatment": recovery.treatment(character),
        "patients": [(key, other.build.name) for key, other in hurt if other.state.damage],
        "facilities": [(key, f"{name} (× {n})") for key, (n, name) in recovery.FACILITIES.items()],
    }


def _protects(mastery: Mastery) -> bool:
    return mastery.remind == "defence" or mastery.lasts == "hit" or "parry" in mastery.effects


def _weapons(character: InPlay) -> list[tuple[str, str]]:
    build = character.build
    return [
        (weapon.key, f"{weapon.name} ({weapon.damage}{'*' * weapon.star})")
        for weapon in build.content.of(Weapon).values()
        if weapon.id not in build.rules.banned or weapon is character.weapon
    ]


def attacking(character: InPlay, scene: Scene) -> Context:
    plan = attack.attack_plan(character)
    return {
        "plan": plan,
        "damage": attack.damage(character, plan.bonuses),
        "star": has_star(character.weapon, plan.bonuses),
        "weapons": _weapons(character),
        "targets": TARGETS,
        "charges": character.bonuses.needs("charging"),
        "active": [_active_card(character, schtick) for schtick in character.active],
        "spends": _spends(character, scene, _attacks),
    }


def _attacks(mastery: Mastery) -> bool:
    thrown = mastery.remind == "attack" and not _protects(mastery)
    return mastery.use == "force-attack" or mastery.lasts == "attack" or thrown


def skills(character: InPlay, scene: Scene) -> Context:
    build, (attribute, skill) = character.build, checks.chosen(character)
    listed = [s for s in traits.skills(build) if s.id not in build.rules.banned]
    listing = scene.window.cut("skills", listed, ROWS, build.named_keys)
    rows = []
    for each in listing.items:
        usual = checks.as_usual(character, each.attribute, each.key)
        plan = None if checks.closed(character, each) else checks.check_plan(usual)
        rows.append({"skill": each, "plan": plan, "dots": character.rank(each.id)})
    attributes = list(build.content.of(Attribute).values())
    held = ((t, traits.entry_of(build.rules, t)) for t in traits.merits_of(build))
    return {
        "plan": checks.check_plan(character),
        "closed": checks.closed(character, skill),
        "attribute": attribute.key,
        "skill": skill.key if skill else "",
        "attribute_options": [(each.key, each.name) for each in attributes],
        "skill_options": [("", "No skill"), *((each.key, each.name) for each in listed)],
        "purposes": list(checks.PURPOSES.items()),
        "grades": [(key, f"{key.capitalize()} {face}+") for key, face in checks.GRADES.items()],
        "attributes": [rating(build, each.id, character.lasting) for each in attributes],
        "skills": rows,
        "paging": listing.paging,
        "merits": [(traits.name_of(build, t), entry.summary) for t, entry in held if entry],
    }


def powers(character: InPlay, scene: Scene) -> Context:
    build, spends = character.build, _spends(character, scene, lambda mastery: True)
    held = [
        {
            "power": power,
            "name": traits.name_of(build, power.id),
            "mastered": build.rank(power.id) >= traits.MASTERED,
            "plan": checks.force_plan(character, power) if power.rolled else None,
            "spends": [spend for spend in spends.items if spend.mastery.power == power.key],
        }
        for power in traits.powers_of(build)
    ]
    return {
        "plan": checks.force_plan(character, None),
        "ratings": [rating(build, trait, character.unarmed) for trait in traits.FORCE_RATINGS[:3]],
        "paging": spends.paging,
        "powers": sorted(held, key=lambda power: not power["mastered"]),
    }


def ship(character: InPlay, scene: Scene) -> Context:
    flight = Flight(character)
    hulls = [(each.key, each.name) for each in flight.ships]
    own = [("", f"Your own: {flight.own.name}")] if flight.own else []
    return {
        "flight": flight,
        "plan": flight.dogfight(),
        "ratings": [flight.rating(name) for name in (*RATINGS, "payload")],
        "stunts": [(name, flight.stunt(name)) for name in RATINGS],
        "ships": own + hulls,
        "flown": "" if flight.in_own_ship else flight.ship.key,
        "enemies": hulls,
        "ranks": ENEMIES,
        "active": [SchtickCard(schtick, "ready") for schtick in flight.schticks],
        "bench": [
            _benched_card(character, flight.schticks, schtick)
            for schtick in flight.known
            if schtick not in flight.schticks
        ],
    }


_PANELS = {"play": play, "attack": attacking, "skills": skills, "force": powers, "ship": ship}


def panel(scene: Scene, tab: str) -> Context:
    character = InPlay.of(scene)
    return _common(character) | _PANELS[tab](character, scene)
