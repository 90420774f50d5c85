"""Random characters, edits and presses for any game, drawn from what the game itself offers."""

import json
from dataclasses import fields, is_dataclass, replace
from functools import cache

from pydantic import BaseModel

from rulesets.core import BadInput, Build, Item
from rulesets.core.choices import Adder, Pick, Select, Stepper
from rulesets.core.file import parse_character
from rulesets.core.play import Params
from rulesets.core.replay import replay
from rulesets.core.traits import MAX_RANK

JUNK = ["", " ", "0", "1", "-1", "2", "7", "30", "9999", "10" * 9, "x", "a:b", ":", "٣", "[[", "3D"]
JUNK += ["999D+99", "1 1 1", "6 6 6 2", "+ + - 0", "3s 2a", "2r 1d", "[[1]]", "{0}%s", "é" * 300]
RANKS = [1] * 8 + [2, 2, 3, 5, 12, 300, MAX_RANK, -1, -MAX_RANK]


def demo_plans(game):
    return json.loads(
        (game.content_folder.parent / "demo/campaigns.json").read_text(encoding="utf-8")
    )


def demo_builds(game):
    plans = demo_plans(game)
    files = [parse_character(one["file"]) for plan in plans for one in plan["characters"]]
    return [replay(game, file).build for file in files]


@cache
def usual_builds(game):
    """The demo's characters, and last of all two bare ships if the game has ships."""
    builds = demo_builds(game)
    if not game.has_ships:
        return builds
    models = [entry.id for entry in game.stock if entry.kind == "ship"][:2]
    bare = Build(builds[0].rules, name="Moth", kind="ship", in_play=True)
    return builds + [bare.with_ranks({model: 1}) for model in models]


def any_traits(build, random, count):
    """Of every kind that the game knows, whether or not this sheet could hold them."""
    game = build.ruleset
    ids = [entry.id for entry in build.content] + [trait for trait, _ in game.grantable(build)]
    kinds = {}
    for trait in [*ids, *build.traits]:
        ending = random.choice(["Mist", "brawn", "2"])
        if trait.endswith(":"):
            trait += ending
        if game.label(build.rules, trait):
            kinds.setdefault(trait.partition(":")[0], []).append(trait)
    groups = list(kinds.values())
    return {random.choice(random.choice(groups)): random.choice(RANKS) for _ in range(count)}


def spoiled(build, random):
    """With any ranks at all, some gear and plenty of points."""
    game = build.ruleset
    wares = game.catalogue(build.rules)
    gear = [Item(key=w.key, name=w.name, equipped=True) for w in wares if random.random() < 0.15]
    lost = {trait: 0 for trait in build.traits if random.random() < 0.05}
    build = build.with_ranks(lost | any_traits(build, random, random.choice([0, 3, 12, 40])))
    return replace(build, gear=tuple(gear), balances={c.key: 500 for c in game.currencies})


def parts(thing):
    """Everything within a section or a panel's context, short of the character."""
    yield thing
    if isinstance(thing, dict):
        inner = [*thing, *thing.values()]
    elif isinstance(thing, BaseModel):
        inner = [value for _, value in thing]
    elif is_dataclass(thing) and not isinstance(thing, Build | type):
        inner = [getattr(thing, field.name) for field in fields(thing)]
    else:
        inner = thing if isinstance(thing, list | tuple) else ()
    for part in inner:
        yield from parts(part)


def any_edit(sections, random):
    """A field that is on the page, with a value that it offers or with junk."""
    controls = [part for part in parts(sections) if getattr(part, "field", "")]
    control = random.choice(controls) if controls else Adder("set")
    if isinstance(control, Stepper):
        offered = [control.low, control.high, control.value + 1]
    elif isinstance(control, Select | Adder):
        text = ":Mist" if isinstance(control, Adder) else ""
        offered = [option + text for option, _ in control.options] or ["Mist"]
    elif isinstance(control, Pick):
        offered = [control.option]
    else:
        offered = [int(not control.value) if isinstance(control.value, bool) else control.value]
    return control.field, str(random.choice(offered if random.random() < 0.75 else JUNK))


class AnyParams(Params):
    """A form that makes up each field as it is asked for, and gives the same answer twice."""

    def __init__(self, random, words, accepted):
        super().__init__()
        self.random = random
        self.words = words
        self.accepted = accepted
        self.sent = {}
        self.fullness = random.choice([0.03, 0.2, 0.8])

    def _fill(self, name, likely):
        if name not in self.sent:
            known = self.accepted.get(name, [])
            pools = [likely] * 6 + [known] * 3 + [JUNK, [""]]
            self.sent[name] = str(self.random.choice(self.random.choice(pools) or [""]))
            self._data[name] = [self.sent[name]]

    def text(self, name, default="", limit=200):
        self._fill(name, [""] if name == "real" else self.words.get(name, self.words[""]))
        return super().text(name, default, limit)

    def texts(self, name):
        self.text(name)
        return super().texts(name)

    def number(self, name, low, high, default=None):
        self._fill(name, [low, high, *range(max(low, 0), min(high, 6))])
        return super().number(name, low, high, default)

    def flag(self, name):
        self._fill(name, ["", "1"])
        return super().flag(name)

    def choice(self, name, options, default=None):
        self._fill(name, options := sorted(options))
        return super().choice(name, options, default)

    def __contains__(self, name):
        return name in self.sent or self.random.random() < self.fullness


def words_on(shown, scene):
    """What a field might hold: by its name the keys of that kind, or any key on the page."""
    words = {}
    for entry in scene.build.content:
        weight = 21 if scene.build.rank(entry.id) else 1
        words.setdefault(entry.kind, []).extend([entry.key, entry.id] * weight)
    stored = [dict(scene.build.play), dict(scene.shared), scene.roll]
    keys = {part for part in parts([shown, stored]) if isinstance(part, str) and part[:1].islower()}
    keys = sorted(key for key in keys if " " not in key.partition(":")[0])
    return words | {"": [*keys, *scene.others, *map(str, range(12))]}


def pressed(scene, action, params, random):
    """The scene after an action, stored as JSON as the app stores it, or None if it refuses."""
    try:
        outcome = action(scene, params, random)
    except BadInput:
        return None
    builds = {**scene.others, scene.id: scene.build.with_ranks(outcome.ranks)}
    for who, state in {**outcome.others, scene.id: outcome.state}.items():
        if state is not None:
            builds[who] = replace(builds[who], play=state.model_dump(mode="json"))
    kept = {"gear": outcome.gear, "notes": outcome.notes}
    build = replace(builds.pop(scene.id), **{k: v for k, v in kept.items() if v is not None})
    shared = outcome.shared.model_dump(mode="json") if outcome.shared else scene.shared
    roll = outcome.roll and replace(outcome.roll, data=json.loads(json.dumps(outcome.roll.data)))
    return replace(scene, build=build, others=builds, shared=shared, roll=roll or scene.roll)
