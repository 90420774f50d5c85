"""The numbers in a row of the GM's table."""

from dataclasses import replace

from rulesets.core import Build, Content, Term, Value
from rulesets.core.encounter import Fight, Foe
from rulesets.core.play import read_state
from rulesets.core.text import counted
from rulesets.eote.encounter import stat_lines
from rulesets.eote.models.people import Skill
from rulesets.eote.play import attack_dice, attacks, conditions
from rulesets.eote.play.check_subjects import pool_with_working
from rulesets.eote.play.checks import own_dice
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.live_values import ship_figures
from rulesets.eote.play.state import EffectKind, PlayState, ShipState

_BORNE: dict[EffectKind, str] = {
    "evading": "evading",
    "on-target": "on target",
    "advantage": "has the advantage",
    "outflown": "outflown",
    "spoof": "spoofing",
    "weakened": "sliced",
    "exposed": "exposed",
    "weapon-down": "weapon down",
    "jammed": "jammed",
    "off-course": "off course",
    "tailspin": "tailspin",
}


def figures(fight: Fight, body: Build | Foe, who: str) -> list[Value]:
    if isinstance(body, Foe):
        return _of_stat_line(fight.rules.content, body)
    in_play = InPlay(fight.scene(who))
    return _of_ship(in_play) if body.kind == "ship" else _of_character(in_play)


def tracks(build: Build) -> str:
    """A sheet's harm in numbers, as a stat line's row has it."""
    glance = build.ruleset.play.glance(build)
    parts = [f"{shown} {unit}" for unit, shown in glance.figures]
    if glance.tone == "down":
        parts.insert(0, glance.health)
    if build.kind == "ship":
        ship = read_state(ShipState, build.play)
        criticals = len(ship.criticals)
        borne = [word for kind, word in _BORNE.items() if ship.amount(kind)]
    else:
        state = read_state(PlayState, build.play)
        criticals = len(state.criticals)
        borne = [*conditions.kinds_of(state), *(f"+1 {way} defense" for way in state.guard)]
    if criticals:
        parts.append(counted(criticals, "critical"))
    return ", ".join([*parts, *borne])


def _of_stat_line(content: Content, foe: Foe) -> list[Value]:
    weapon = foe.arms[0]
    armed = foe.using(weapon)
    pool = pool_with_working("Attack", stat_lines.attack_dice(content, armed))
    return [
        replace(pool, notes=(f"{weapon.name}: damage {armed['damage']}.",)),
        stat_lines.defense(content, foe),
        stat_lines.soak(content, foe),
    ]


def _of_character(in_play: InPlay) -> list[Value]:
    stats = in_play.stats
    weapon = next(iter(attacks.weapons(stats).values()))
    skill = stats.content.of(Skill)[weapon.skill]
    modifiers = own_dice(in_play, skill, melee=attacks.is_melee(weapon))
    modifiers += attack_dice.quality_modifiers(stats, weapon)
    damage = f"{weapon.name}: damage {attacks.base_damage(in_play, weapon)}."
    melee = f"Against ranged attacks. In melee it is {in_play.defense('melee').shown}."
    return [
        replace(pool_with_working("Attack", modifiers), notes=(damage,)),
        replace(in_play.defense("ranged"), label="Defense", notes=(melee,)),
        in_play.soak(),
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
