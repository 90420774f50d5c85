"""An archive's encounter and attacks, made fit to travel and checked when they arrive."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace

from characters.exchange.archive.checks import unsound
from characters.exchange.archive.file import Archive
from characters.models.attack import MAX_WAITING
from characters.models.encounter import Tabletop
from rulesets.core import BadInput, Rules
from rulesets.core.attacks import Attack
from rulesets.core.encounter import Foe, Rated
from rulesets.core.enemies import MAX_FOES, MAX_RATED
from rulesets.core.library import kinds_by_key
from rulesets.core.stat_lines import Field, Kind

MAX_TABLE_BYTES = 2**20
MAX_ATTACK_BYTES = 2**17


def tabletop_in(rules: Rules, archive: Archive) -> Tabletop:
    """The archive's encounter, checked against the rules, with nothing left to undo."""
    settings = archive.campaign
    if len(json.dumps([settings.encounter, settings.shared_play])) > MAX_TABLE_BYTES:
        raise BadInput("The encounter and the party's state are over the limit of 1 MB.")
    tabletop = Tabletop.model_validate(settings.encounter | {"undo": None, "appeals": []})
    for line in tabletop.log:
        line.event = None  # the id of a row that has not come with it
        if line.at.tzinfo is None or not 1970 <= line.at.year < 3000:
            raise unsound("the table's log has an impossible time")
    foes = tabletop.encounter.foes
    if len(foes) > MAX_FOES:
        raise BadInput(f"The encounter is over the limit of {MAX_FOES} enemies.")
    if len({foe.id for foe in foes}) < len(foes):
        raise unsound("it has the same enemy twice")
    kinds = kinds_by_key(rules)
    for foe in foes:
        if foe.kind:  # an NPC's numbers are on its sheet
            _check_stat_line(kinds[foe.kind], foe)
    return tabletop


def _check_stat_line(kind: Kind, foe: Foe) -> None:
    _check_numbers((*kind.fields, *kind.kept), foe.stats, foe)
    _check_rated(kind.weapon, foe.weapons, foe)
    _check_rated(kind.skill, foe.skills, foe)


def _check_rated(fields: Sequence[Field], listed: Sequence[Rated], foe: Foe) -> None:
    """Their numbers take the place of the stat line's own, so they may have no others."""
    if len(listed) > MAX_RATED:
        raise unsound(f"{foe.name[:60]} has more than {MAX_RATED} weapons or skills")
    for rated in listed:
        if rated.stats.keys() - {field.name for field in fields}:
            raise unsound(f"{foe.name[:60]} has an impossible “{rated.name[:60]}”")
        _check_numbers(fields, rated.stats, foe)


def _check_numbers(fields: Sequence[Field], stats: Mapping[str, int], foe: Foe) -> None:
    for field in fields:
        if stats.get(field.name) and not field.allows(stats[field.name]):
            raise unsound(f"{foe.name[:60]} has an impossible “{field.label}”")


def as_text(attack: Attack) -> Attack:
    """One that has ended, with only what the logs show. No game will read it again."""
    steps = [
        step.but(data={}, roll=step.roll and replace(step.roll, data={})) for step in attack.steps
    ]
    return attack.but(steps=steps, foes=(), applied=())


def check_attacks(rules: Rules, archive: Archive) -> None:
    """Bound those that wait, which the game will read. An import also plays each of them out."""
    kinds = kinds_by_key(rules)
    waiting = 0
    for number, record in enumerate(archive.attacks):
        attack = record.attack
        if len(attack.model_dump_json()) > MAX_ATTACK_BYTES:
            raise BadInput(f"Attack {number} is over the limit of {MAX_ATTACK_BYTES // 2**10} kB.")
        if not record.waits:
            continue
        waiting += 1
        if waiting > 2 * MAX_WAITING:  # characters who join may bring more
            raise BadInput(f"More attacks wait than the limit of {2 * MAX_WAITING}.")
        if not attack.steps or attack.applied:
            raise unsound(f"attack {number} is impossible")
        for foe in attack.foes:
            _check_stat_line(kinds[foe.kind], foe)
