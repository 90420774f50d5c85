"""The numbers in a row of the GM's table."""

from dataclasses import replace

from rulesets.core import Build, Term, Value
from rulesets.core.encounter import Fight, Foe
from rulesets.core.play import read_state
from rulesets.core.text import counted
from rulesets.eote.encounter import stat_lines
from rulesets.eote.models.people import Skill
from rulesets.eote.play import attacks
from rulesets.eote.play.checks import pool_with_working
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.live_values import ship_figures
from rulesets.eote.play.state import EffectKind, PlayState, ShipState
from rulesets.eote.rules import values

_FLYING: dict[EffectKind, str] = {"evading": "evading", "on-target": "on target"}


def figures(fight: Fight, body: Build | Foe, who: str) -> list[Value]:
    if isinstance(body, Foe):
        return _of_stat_line(body)
    in_play = InPlay(fight.scene(who))
    return _of_ship(in_play) if body.kind == "ship" else _of_character(in_play)


def tracks(build: Build) -> str:
    """A sheet's harm in numbers, as a stat line's row has it."""
    glance = build.ruleset.play.glance(build)
    parts = [f"{shown} {unit}" for unit, shown in glance.figures]
    if glance.tone == "down":
        return ", ".join([glance.health, *parts])
    if build.kind == "ship":
        ship = read_state(ShipState, build.play)
        parts += [word for kind, word in _FLYING.items() if ship.amount(kind)]
    elif criticals := read_state(PlayState, build.play).criticals:
        parts.append(counted(len(criticals), "critical"))
    return ", ".join(parts)


def _of_stat_line(foe: Foe) -> list[Value]:
    weapon = foe.arms[0]
    armed = foe.using(weapon)
    pool = pool_with_working("Attack", stat_lines.own_dice(armed))
    protection = "Armour" if foe.kind == "ship" else "Soak"
    return [
        replace(pool, notes=(f"{weapon.name}: damage {armed['damage']}.",)),
        Value("", "Defense", foe["defense"], (Term("Its stat line", foe["defense"]),)),
        Value("", protection, foe["soak"], (Term("Its stat line", foe["soak"]),)),
    ]


def _of_character(in_play: InPlay) -> list[Value]:
    stats = in_play.stats
    weapon = next(iter(attacks.weapons(stats).values()))
    modifiers = values.skill_modifiers(stats, stats.content.of(Skill)[weapon.skill])
    modifiers += attacks.quality_modifiers(stats, weapon)
    damage = f"{weapon.name}: damage {attacks.base_damage(in_play, weapon)}."
    melee = f"Against ranged attacks. In melee it is {in_play.defense('melee').shown}."
    return [
        replace(pool_with_working("Attack", modifiers), notes=(damage,)),
        replace(in_play.defense("ranged"), label="Defense", notes=(melee,)),
        values.soak(stats),
    ]


def _of_ship(in_play: InPlay) -> list[Value]:
    found = ship_figures(in_play)
    speed = in_play.ship.speed
    top = f"Its top speed is {in_play.top_speed}."
    zones = [found[f"{zone}-defense"] for zone in in_play.zones]
    each = ", ".join(f"{zone.label.lower()} {zone.shown}" for zone in zones)
    best = max(zones, key=lambda zone: int(zone.shown))
    return [
        Value("", "Speed", speed, (Term("As flown", speed),), (top,)),
        replace(best, label="Defense", notes=(f"Its best zone. It has {each}.",)),
        found["armor"],
    ]
