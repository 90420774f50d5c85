"""Trait ids, their names, and the ways they group.

A *group* is a set of skills: the character's own, or one extra's. A *slot* is an aspect's id
without its text.
"""

import re
from collections.abc import Collection

from rulesets.core import Build, Rules
from rulesets.core.build import once_per_build, once_per_rules
from rulesets.core.lists import Listing, Size, Window
from rulesets.core.traits import split
from rulesets.fate.models import Extra, ExtraSkill, Skill, Stunt

STARSHIP = "starship"
ARMY = "army"
FORCE = "force"
SPIES = "spies"
OWN = ""  # in place of an extra's key: the character's own skills
SENSITIVE = "stat:force-sensitive"
EARLIER_MAJORS = "stat:major-milestones"
GUNS = "extra-skill:starship/guns"
EXTRA_GUNS = "stunt:extra-guns"
CUSTOM = "stunt:custom"
MAX_GUNS = 20

HIGH_CONCEPT = "aspect:high-concept"
TROUBLE = "aspect:trouble"
OTHER = "aspect:other"
ASPECT_NAMES = {HIGH_CONCEPT: "High concept", TROUBLE: "Trouble", OTHER: "Aspect"}
_STATS = {SENSITIVE: "Force-sensitive", EARLIER_MAJORS: "Earlier major milestones"}


def label(rules: Rules, trait: str) -> str | None:
    """A trait's name for people, or None if these rules have no such trait."""
    kind, key, detail = split(trait)
    entry = rules.content.find(kind, key)
    match kind:
        case "aspect" if detail and stem(trait) in ASPECT_NAMES:
            return f"{ASPECT_NAMES[stem(trait)]}: {detail}"
        case "extra-aspect" if detail and (extra := rules.content.find("extra", key)):
            return f"{extra.name} aspect: {detail}"
        case "skill" | "extra" if entry and not detail:
            return entry.name
        case "extra-skill" if isinstance(entry, ExtraSkill) and (not detail or gun_number(trait)):
            owner = rules.content.of(Extra)[entry.extra].name
            return f"{entry.name} {detail}".strip() + f" ({owner})"
        case "stunt" if key == "custom":
            return detail or None
        case "stunt" if isinstance(entry, Stunt) and (entry.asks or not detail):
            return f"{entry.name}: {detail}" if detail else entry.name
        case "stunt-bonus" if detail and (skill := bonus_skill(rules, trait)):
            return f"{detail}: +2 to {label(rules, skill.id)}"
    return _STATS.get(trait)


def name(build: Build, trait: str) -> str:
    return label(build.rules, trait) or trait


def short_name(build: Build, trait: str) -> str:
    """A skill's name where its extra goes without saying."""
    return f"{skill_entry(build, trait).name} {split(trait).detail}".strip()


def stem(trait: str) -> str:
    """An id without the player's text."""
    kind, key, _ = split(trait)
    return f"{kind}:{key}"


def gun_number(trait: str) -> int:
    """Which further Guns skill this is, from 2 up, or else 0."""
    detail = split(trait).detail
    if stem(trait) != GUNS or not re.fullmatch("[1-9][0-9]?", detail):
        return 0
    number = int(detail)
    return number if 2 <= number <= MAX_GUNS else 0


def is_skill(trait: str) -> bool:
    return split(trait).kind in ("skill", "extra-skill")


def skill_entry(build: Build, trait: str) -> Skill:
    kind, key, _ = split(trait)
    return build.content.of(Skill if kind == "skill" else ExtraSkill)[key]


def is_rolled(skill: Skill) -> bool:
    """Whether a skill can be rolled. Some of an extra's only set its numbers."""
    return not isinstance(skill, ExtraSkill) or skill.rolled


def bonus_skill(rules: Rules, bonus: str) -> Skill | None:
    """The skill that a `stunt-bonus:<skill's key>:<stunt's name>` adds to."""
    key = split(bonus).key
    return rules.content.of(Skill).get(key) or rules.content.of(ExtraSkill).get(key)


def bonuses_of(build: Build, stunt: str) -> list[str]:
    """The `stunt-bonus` traits of the custom stunt with this name."""
    return list(_bonuses(build).get(stunt, ()))


def bonus_skills(build: Build, stunt: str) -> list[Skill]:
    """The skills that the custom stunt with this name adds +2 to. The rules allow it one."""
    skills = (bonus_skill(build.rules, bonus) for bonus in bonuses_of(build, stunt))
    return [skill for skill in skills if skill]


@once_per_build
def _bonuses(build: Build) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for bonus, _ in build.of_kind("stunt-bonus"):
        found.setdefault(bonus.detail, []).append(str(bonus))
    return found


def extra_of(build: Build, trait: str) -> str:
    """The key of the extra that a trait is part of, or `OWN`."""
    kind, key, _ = split(trait)
    if kind == "extra-aspect":
        return key
    entry = build.content.find(kind, key)
    if isinstance(entry, ExtraSkill | Stunt):
        return entry.extra
    return OWN


def has_extra(build: Build, key: str) -> bool:
    return build.rank(f"extra:{key}") > 0


def feels_the_force(build: Build) -> bool:
    return has_extra(build, FORCE) or build.rank(SENSITIVE) > 0


def extras(build: Build) -> list[Extra]:
    return [build.content.of(Extra)[key] for key in build.keys("extra")]


def extras_in_play(build: Build) -> list[Extra]:
    """Those held, and the Force for someone who is sensitive but untrained."""
    found = extras(build)
    if feels_the_force(build) and not has_extra(build, FORCE):
        found.append(build.content.of(Extra)[FORCE])
    return found


def groups_in_play(build: Build) -> list[str]:
    """The groups whose skills the character can use."""
    return [OWN, *(extra.key for extra in extras_in_play(build))]


def skills_in_play(build: Build) -> list[str]:
    """The skills on offer in all of those groups."""
    found = []
    for group in groups_in_play(build):
        found += skills_on_offer(build, group)
    return found


def extra_name(build: Build, extra: Extra) -> str:
    """The name that the player gave an extra, or else its kind's."""
    return " ".join(build.notes.get(extra.id, "").split()) or extra.name


def ratings(build: Build, group: str) -> dict[str, int]:
    """The skills held in one group: the character's own, or one extra's."""
    return dict(_ratings(build).get(group, {}))


@once_per_build
def _ratings(build: Build) -> dict[str, dict[str, int]]:
    found: dict[str, dict[str, int]] = {}
    for trait in filter(is_skill, build.traits):
        found.setdefault(extra_of(build, trait), {})[trait] = build.rank(trait)
    return found


def skills_on_offer(build: Build, group: str) -> list[str]:
    """A group's skills, rated or not. One that is banned stays only while it is held."""
    listed = _skills_by_group(build.rules).get(group, [])
    if GUNS in listed:
        after = listed.index(GUNS) + 1
        listed = [*listed[:after], *_further_guns(build), *listed[after:]]
    banned = build.rules.banned
    if not banned:
        return list(listed)
    return [trait for trait in listed if build.rank(trait) or stem(trait) not in banned]


def _further_guns(build: Build) -> list[str]:
    """A Guns skill for each rank of Extra Guns, and any others that are rated."""
    allowed = build.rank(EXTRA_GUNS) + 1
    guns = []
    for number in range(2, MAX_GUNS + 1):
        trait = f"{GUNS}:{number}"
        if number <= allowed or build.rank(trait):
            guns.append(trait)
    return guns


def skills_listed(
    build: Build, group: str, window: Window, key: str, chosen: Collection[str]
) -> Listing[str]:
    """The skills on offer that a page shows, as the list called `key`."""
    return window.cut(
        f"{key}-{group or 'own'}",
        skills_on_offer(build, group),
        Size(40, 18),
        chosen,
        key_of=lambda trait: trait.split(":")[1],
        name_of=lambda trait: short_name(build, trait),
    )


@once_per_rules
def _skills_by_group(rules: Rules) -> dict[str, list[str]]:
    groups = {OWN: [skill.id for skill in rules.content.of(Skill).values()]}
    for skill in rules.content.of(ExtraSkill).values():
        groups.setdefault(skill.extra, []).append(skill.id)
    return groups


def aspects(build: Build, slot: str) -> list[str]:
    """The texts held in a slot, such as `aspect:other` or `extra-aspect:army`."""
    return [split(trait).detail for trait in build.traits if stem(trait) == slot]


def aspect_room(slot: str) -> int:
    """How many aspects a slot holds."""
    return 1 if slot in (HIGH_CONCEPT, TROUBLE) else 3


def grantable(build: Build) -> list[tuple[str, str]]:
    """(id, label) of what a GM might grant. An id that ends in a colon takes a text."""
    every_extra = build.content.of(Extra)
    ids = []
    for group in (OWN, *every_extra):
        ids += skills_on_offer(build, group)
    ids += [extra.id for extra in every_extra.values()]
    ids += [*build.traits, SENSITIVE, EARLIER_MAJORS]
    labels = {trait: name(build, trait) for trait in ids}
    for stunt in build.content.of(Stunt).values():
        trait = f"{stunt.id}:" if stunt.asks else stunt.id
        labels[trait] = stunt.name
    for slot, slot_name in ASPECT_NAMES.items():
        labels[f"{slot}:"] = slot_name
    for extra in extras(build):
        labels[f"extra-aspect:{extra.key}:"] = f"{extra.name} aspect"
    labels[f"{CUSTOM}:"] = "A stunt of your own"
    banned = build.rules.banned
    return [(trait, text) for trait, text in labels.items() if stem(trait) not in banned]
