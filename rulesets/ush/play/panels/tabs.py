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
class Card:
    """A schtick. `reason` says why it is idle, cannot be tapped or cannot be readied."""

    schtick: Schtick
    status: str  # ready, tapped, spent, idle or benched
    reason: str = ""
    swaps: tuple[Schtick, ...] = ()  # the active ones that it could take the place of
    choices: tuple[tuple[str, str], ...] = ()
    chosen: str = "0"


@dataclass(frozen=True)
class Spend:
    mastery: Mastery
    cost: int
    reason: str
    plan: Plan | None
    in_use: bool

    @property
    def rolls(self) -> bool:
        return self.plan is not None or self.mastery.use == "premonition"


def _common(fighter: InPlay) -> Context:
    pools = {
        key: Pool(key, name, max(size - getattr(fighter.state, field), 0), size)
        for key, (name, field, size) in recovery.pools(fighter).items()
        if size
    }
    return {
        "state": fighter.state,
        "pools": pools,
        "points": pools.get("force") or pools.get("fortune"),
        "weapon": fighter.weapon,
        "limit": ACTIVE_LIMIT,
    }


def _active_card(fighter: InPlay, schtick: Schtick) -> Card:
    state = fighter.state
    if schtick.key in state.spent or schtick.key in state.tapped:
        return Card(schtick, "spent" if schtick.key in state.spent else "tapped")
    if idle := fighter.idle(schtick):
        return Card(schtick, "idle", idle)
    choices = []
    for value, effects in (("0", schtick.standing), ("1", schtick.alternative)):
        named = ((fighter.build.content.find("effect", key), n) for key, n in effects.items())
        choices.append((value, ", ".join(f"{n:+} {effect.name}" for effect, n in named if effect)))
    return Card(
        schtick,
        "ready",
        loadout.tap_refusal(fighter, schtick) if schtick.tap else "",
        choices=tuple(choices) if schtick.alternative else (),
        chosen=str(int(schtick.key in state.alternatives)),
    )


def _benched_card(fighter: InPlay, active: list[Schtick], schtick: Schtick) -> Card:
    if schtick.key in fighter.state.spent:
        return Card(schtick, "spent", "Spent until a Refresh turn.")
    reason = loadout.ready_refusal(active, schtick)
    swaps = tuple(
        old
        for old in active
        if old.key not in fighter.state.tapped
        and not any(clash(schtick, other) for other in active if other is not old)
    )
    clashing = any(clash(schtick, other) for other in active)
    return Card(schtick, "benched", reason if clashing else "", swaps if reason else ())


def _spends(fighter: InPlay, scene: Scene, wanted: Callable[[Mastery], bool]) -> Listing[Spend]:
    masteries = list(filter(wanted, fighter.masteries))
    listing = scene.window.cut("masteries", masteries, Size(45, 15), fighter.state.invoked)
    found = []
    for mastery in listing.items:
        cost, reason = force.cost_of(fighter, mastery), force.unavailable(fighter, mastery)
        short = "Too few Force points" if cost > fighter.force_left else ""
        rolled = mastery.use in force.ROLLED_USES
        plan = checks.mastery_plan(fighter, mastery, mastery.cost) if rolled else None
        found.append(Spend(mastery, cost, reason or short, plan, mastery in fighter.invoked))
    return Listing(found, listing.paging)


def play(fighter: InPlay, scene: Scene) -> Context:
    build, active = fighter.build, fighter.active
    bench = [s for s in traits.schticks_of(build) if s not in active and s.type != "pilot"]
    bench.sort(key=lambda schtick: bool(fighter.idle(schtick)))
    hurt = ((key, InPlay.of(other)) for key, other in scene.others.items())
    return {
        "guards": defence.guards(fighter),
        "plan": attack.attack_plan(fighter),
        "active": [_active_card(fighter, schtick) for schtick in active],
        "bench": [_benched_card(fighter, active, schtick) for schtick in bench],
        "refreshable": loadout.refreshable(fighter),
        "spent": fighter.owned(fighter.state.spent),
        "invoked": fighter.invoked,
        "weapons": _weapons(fighter),
        "threats": list(defence.THREATS.items()),
        "nominates": fighter.bonuses.needs("nominated"),
        "force_defence": rating(build, traits.FORCE_DEFENCE, fighter.unarmed),
        "reminders": defence.defence_reminders(fighter),
        "spends": _spends(fighter, scene, _protects),
        "treatment": recovery.treatment(fighter),
        "patients": [(key, other.build.name) for key, other in hurt if other.state.damage],
        "facilities": [(key, f"{name} (× {n})") for key, (n, name) in recovery.FACILITIES.items()],
    }


def _protects(mastery: Mastery) -> bool:
    return mastery.remind == "defence" or mastery.lasts == "hit" or "parry" in mastery.effects


def _weapons(fighter: InPlay) -> list[tuple[str, str]]:
    build = fighter.build
    return [
        (weapon.key, f"{weapon.name} ({weapon.damage}{'*' * weapon.star})")
        for weapon in build.content.of(Weapon).values()
        if weapon.id not in build.rules.banned or weapon is fighter.weapon
    ]


def attacking(fighter: InPlay, scene: Scene) -> Context:
    plan = attack.attack_plan(fighter)
    return {
        "plan": plan,
        "damage": attack.damage(fighter, plan.bonuses),
        "star": has_star(fighter.weapon, plan.bonuses),
        "weapons": _weapons(fighter),
        "targets": TARGETS,
        "charges": fighter.bonuses.needs("charging"),
        "active": [_active_card(fighter, schtick) for schtick in fighter.active],
        "spends": _spends(fighter, scene, _attacks),
    }


def _attacks(mastery: Mastery) -> bool:
    thrown = mastery.remind == "attack" and not _protects(mastery)
    return mastery.use == "force-attack" or mastery.lasts == "attack" or thrown


def skills(fighter: InPlay, scene: Scene) -> Context:
    build, (attribute, skill) = fighter.build, checks.chosen(fighter)
    listed = [s for s in traits.skills(build) if s.id not in build.rules.banned]
    listing = scene.window.cut("skills", listed, ROWS, build.named_keys)
    rows = []
    for each in listing.items:
        usual = checks.as_usual(fighter, each.attribute, each.key)
        plan = None if checks.closed(fighter, each) else checks.check_plan(usual)
        rows.append({"skill": each, "plan": plan, "dots": fighter.rank(each.id)})
    attributes = list(build.content.of(Attribute).values())
    held = ((t, traits.entry_of(build.rules, t)) for t in traits.merits_of(build))
    return {
        "plan": checks.check_plan(fighter),
        "closed": checks.closed(fighter, skill),
        "attribute": attribute.key,
        "skill": skill.key if skill else "",
        "attribute_options": [(each.key, each.name) for each in attributes],
        "skill_options": [("", "No skill"), *((each.key, each.name) for each in listed)],
        "purposes": list(checks.PURPOSES.items()),
        "grades": [(key, f"{key.capitalize()} {face}+") for key, face in checks.GRADES.items()],
        "attributes": [rating(build, each.id, fighter.lasting) for each in attributes],
        "skills": rows,
        "paging": listing.paging,
        "merits": [(traits.name_of(build, t), entry.summary) for t, entry in held if entry],
    }


def powers(fighter: InPlay, scene: Scene) -> Context:
    build, spends = fighter.build, _spends(fighter, scene, lambda mastery: True)
    held = [
        {
            "power": power,
            "name": traits.name_of(build, power.id),
            "mastered": build.rank(power.id) >= traits.MASTERED,
            "plan": checks.force_plan(fighter, power) if power.rolled else None,
            "spends": [spend for spend in spends.items if spend.mastery.power == power.key],
        }
        for power in traits.powers_of(build)
    ]
    return {
        "plan": checks.force_plan(fighter, None),
        "ratings": [rating(build, trait, fighter.unarmed) for trait in traits.FORCE_RATINGS[:3]],
        "paging": spends.paging,
        "powers": sorted(held, key=lambda power: not power["mastered"]),
    }


def ship(fighter: InPlay, scene: Scene) -> Context:
    flight = Flight(fighter)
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
        "active": [Card(schtick, "ready") for schtick in flight.schticks],
        "bench": [
            _benched_card(fighter, flight.schticks, schtick)
            for schtick in flight.known
            if schtick not in flight.schticks
        ],
    }


_PANELS = {"play": play, "attack": attacking, "skills": skills, "force": powers, "ship": ship}


def panel(scene: Scene, tab: str) -> Context:
    fighter = InPlay.of(scene)
    return _common(fighter) | _PANELS[tab](fighter, scene)
