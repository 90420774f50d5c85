"""The fields of the gear step's own cards. Each ends with the name of an item.

| Field | Value |
|---|---|
| `fit\\|<attachment id>\\|<item>` | 1 fits one that has been bought, and 0 takes it off |
| `mods\\|<attachment id>\\|<option id>\\|<item>` | how many are installed, on a veteran's sheet |
| `tinker\\|<talent>\\|<item>`, `implant\\|<item>` | 1 or 0 |
| `rig\\|<item>` | one of `rigging.choices`, or nothing |

What breaks a rule is saved, and `limits.problems` reports it.
"""

from dataclasses import replace

from rulesets.core import BadInput, Build, Item
from rulesets.core.build import Mod
from rulesets.core.choices import Bench
from rulesets.core.gear.stacks import Gear
from rulesets.core.text import integer
from rulesets.eote.gear import limits, rigging, work
from rulesets.eote.gear.attached import tinkered_by
from rulesets.eote.models.talents import Talent

_SUBJECTS = {"fit": 1, "mods": 2, "tinker": 1, "rig": 0, "implant": 0}  # parts before the item
_GONE = "That choice is not on this page any more. Reload to see the latest."


def field_for(verb: str, item: Item, *subjects: str) -> str:
    return "|".join((verb, *subjects, item.name))


def is_gear_field(field: str) -> bool:
    return field.partition("|")[0] in _SUBJECTS


def edit(bench: Bench, field: str, value: str) -> Build:
    build = bench.build
    verb, _, rest = field.partition("|")
    *subjects, name = rest.split("|", _SUBJECTS[verb])
    if bench.advancing or len(subjects) != _SUBJECTS[verb]:
        raise BadInput(_GONE)
    item = work.piece_named(build, name).item
    match verb:
        case "fit":
            gear = _fit(build, item, subjects[0], on=value == "1")
        case "mods":
            gear = _mods(build, item, subjects[0], subjects[1], value)
        case "tinker":
            gear = _tinker(build, item, subjects[0], on=value == "1")
        case "rig":
            gear = _rig(build, item, value)
        case _:
            gear = work.changed(build.gear, item, equipped=value == "1")
    return replace(build, gear=gear)


def _fit(build: Build, item: Item, attachment: str, *, on: bool) -> Gear:
    fitting = next((one for one in item.fittings if one.key == attachment), None)
    if on == (fitting is not None):
        return build.gear
    if fitting:
        return work.take_off(build, item, fitting)
    loose = next((one for one in build.gear if one.key == attachment), None)
    if loose is None or not attachment.startswith("attachment:") or loose.name == item.name:
        raise BadInput("Buy that attachment first.")
    return work.fit(build, item, loose)[0]


def _mods(build: Build, item: Item, attachment: str, option_id: str, value: str) -> Gear:
    attached = work.attachment_named(build, item.name, attachment)
    option = next((one for one in attached.entry.options if one.id == option_id), None)
    if option is None or not build.as_is:
        raise BadInput(_GONE)
    count = integer(value, 0, option.times, "The number of mods")
    others = [mod for mod in attached.mods if mod.option != option_id or mod.failed]
    held = [mod for mod in attached.mods if mod not in others][:count]
    mods = (*others, *held, *[Mod(option=option_id)] * (count - len(held)))
    return work.with_mods(build, attached, mods)[0]


def _tinker(build: Build, item: Item, key: str, *, on: bool) -> Gear:
    talent = build.content.of(Talent).get(key)
    if talent is None or not talent.hard_points:
        raise BadInput(_GONE)
    if on and talent not in tinkered_by(build.content, item):
        for breach in limits.talent_breaches(build, talent, item):
            raise BadInput(str(breach))
    return work.tinker(build, item, talent, on=on)


def _rig(build: Build, item: Item, choice: str) -> Gear:
    entry = work.piece_named(build, item.name).entry
    if choice and not any(rigging.effects(build.content, item.but(uses=choice), entry)):
        raise BadInput(_GONE)
    return work.changed(build.gear, item, uses=choice)
