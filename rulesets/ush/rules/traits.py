"""What a character holds, counting what the template and side give without being listed."""

from rulesets.core import Build, Entry, Rules
from rulesets.core.build import once_per_build
from rulesets.core.paths import foundations
from rulesets.core.traits import split
from rulesets.ush.models import Merit, Power, Rating, Schtick, Ship, Side, Skill, Template

ATTRIBUTES = tuple(
    f"attribute:{key}"
    for key in ("strength", "agility", "dexterity", "intelligence", "charisma", "perception")
)
WILLPOWER = "attribute:willpower"
DEFENCE = "stat:defence"
FORTUNE = "stat:fortune"
FORCE_POWER = "force-attribute:power"
FORCE_ATTACK = "force-attribute:attack"
FORCE_DEFENCE = "force-attribute:defence"
LIGHTSABRE = "skill:lightsabre"
FORCE_RATINGS = (FORCE_POWER, FORCE_ATTACK, FORCE_DEFENCE, LIGHTSABRE)
SET_BY_TEMPLATE = (WILLPOWER, DEFENCE, FORTUNE, *FORCE_RATINGS)
JEDI_KNIGHT = "merit:jedi-knight"
STARSHIP = "merit:starship"
LEARNED = 1
MASTERED = 2
POWER_RANKS = ("None", "Learned", "Mastered")

RATED_KINDS = ("attribute", "stat", "force-attribute", "skill")
_HELD_KINDS = (*RATED_KINDS, "template", "side", "merit", "schtick", "power", "ship")


def entry_of(rules: Rules, trait: str) -> Entry | None:
    kind, key, detail = split(trait)
    if kind not in _HELD_KINDS or (detail and kind != "merit"):
        return None
    return rules.content.find(kind, key)


def label(rules: Rules, trait: str, dark: bool | None = None) -> str | None:
    """A name that differs by side is given both ways when the side is not known."""
    entry = entry_of(rules, trait)
    if entry is None:
        return None
    name = entry.name
    if isinstance(entry, Merit | Power) and entry.dark_name and dark is not False:
        name = entry.dark_name if dark else f"{name}/{entry.dark_name}"
    detail = split(trait).detail
    return f"{name}: {detail}" if detail else name


def name_of(build: Build, trait: str) -> str:
    return label(build.rules, trait, is_dark(build)) or trait


def template_of(build: Build) -> Template | None:
    return next((build.content.of(Template)[key] for key in build.keys("template")), None)


def side_of(build: Build) -> Side | None:
    return next((build.content.of(Side)[key] for key in build.keys("side")), None)


def ship_of(build: Build) -> Ship | None:
    return next((build.content.of(Ship)[key] for key in build.keys("ship")), None)


def is_dark(build: Build) -> bool:
    return bool(build.rank("side:dark"))


def may_use_force(build: Build) -> bool:
    """True for a Force template, and with no template at all, which is allowed for an NPC."""
    template = template_of(build)
    return template is None or template.force


def template_ranks(template: Template) -> dict[str, int]:
    ranks = dict.fromkeys(SET_BY_TEMPLATE, 0)
    ranks |= {WILLPOWER: template.willpower, DEFENCE: template.defence}
    if not template.force:
        return ranks | {FORTUNE: template.fortune}
    return ranks | {
        FORCE_POWER: template.force_power,
        FORCE_ATTACK: template.force_attack,
        FORCE_DEFENCE: template.force_defence,
        LIGHTSABRE: template.lightsabre,
    }


def given(build: Build, trait: str) -> int:
    """The rank that comes free, from the template or the side."""
    if trait == JEDI_KNIGHT:
        return 1 if build.rank("side:jedi") else 0
    if split(trait).kind not in RATED_KINDS:
        return 0
    template = template_of(build)
    if template is None:
        return 0
    if trait in SET_BY_TEMPLATE:
        return template_ranks(template)[trait]
    entry = entry_of(build.rules, trait)
    if template.force and isinstance(entry, Skill) and entry.force_dot:
        return 1
    return 0


def rank_of(build: Build, trait: str) -> int:
    """A trait's rank, whether it is written down or comes free."""
    if rank := build.rank(trait):
        return rank
    if trait in build.past.created:  # it was there at creation, so it has been taken away
        return 0
    return given(build, trait)


def describe_rank(build: Build, trait: str) -> str:
    """A number for a rated trait, and a word such as `Mastered` or `Held` for any other."""
    rank = rank_of(build, trait)
    kind = split(trait).kind
    if kind in RATED_KINDS:
        return str(rank)
    if rank <= 0:
        return "None"
    if kind == "power":
        return POWER_RANKS[min(rank, MASTERED)]
    return "Held"


def subtitle(build: Build) -> str:
    """The side and the template, as in `Jedi Swordsman`."""
    parts = (side_of(build), template_of(build))
    return " ".join(part.name for part in parts if part) or "No template"


def settled(build: Build) -> Build:
    """The build with its free ranks written down, so that editing a template cannot alter it."""
    free = (*SET_BY_TEMPLATE, *(skill.id for skill in skills(build)), *merits_of(build))
    return build.with_ranks({trait: rank_of(build, trait) for trait in free})


def cap_of(build: Build, trait: str) -> int:
    entry = entry_of(build.rules, trait)
    if isinstance(entry, Rating):
        return entry.cap
    if isinstance(entry, Skill):
        return 15 if trait == LIGHTSABRE else 5
    if isinstance(entry, Power):
        return MASTERED
    return 1


def skills(build: Build) -> list[Skill]:
    """Every skill but the Lightsabre pool, which is not rolled with an attribute."""
    lightsabre = split(LIGHTSABRE).key
    return [skill for key, skill in build.content.of(Skill).items() if key != lightsabre]


@once_per_build
def schticks_of(build: Build) -> list[Schtick]:
    return build.held(Schtick)


@once_per_build
def powers_of(build: Build) -> list[Power]:
    return build.held(Power)


def merits_of(build: Build) -> list[str]:
    """The trait id of each merit held, with its text. A Jedi's free knighthood comes first."""
    held = [str(trait) for trait, _ in build.of_kind("merit")]
    if "jedi-knight" not in build.keys("merit") and rank_of(build, JEDI_KNIGHT):
        return [JEDI_KNIGHT, *held]
    return held


def path_to(build: Build, power: Power, rank: int) -> dict[str, int]:
    """Every power still needed to hold this one at that rank: requirements first, itself last."""
    powers = build.content.of(Power)

    def needs(trait: str) -> dict[str, int]:
        return {f"power:{key}": rank for key in powers[split(trait).key].requires}

    steps = [*foundations(power.id, needs), power.id]
    return {trait: rank for trait in steps if build.rank(trait) < rank}
