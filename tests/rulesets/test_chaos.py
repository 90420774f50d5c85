"""Whatever a character holds and whatever is pressed, a game answers or refuses clearly."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from rulesets import all_rulesets
from rulesets.core import BadInput, Build, Past, ledger
from rulesets.core.build import differences
from rulesets.core.choices import Bench
from rulesets.core.play import Scene
from rulesets.core.review import all_values, opening_balances, review
from tests.rulesets import chaos

pytestmark = pytest.mark.parametrize("game", all_rulesets(), ids=lambda game: game.key)
SEEDS = range(3)


@cache
def starts(game):
    builds = chaos.demo_builds(game)
    ships = [entry.id for entry in game.stock if entry.kind == "ship"][:2] * game.has_ships
    bare = Build(builds[0].rules, name="Moth", kind="ship", in_play=True)
    return builds + [bare.with_ranks({ship: 1}) for ship in ships]


def any_build(game, random):
    build = chaos.spoiled(random.choice(starts(game)), random)
    return replace(build, kind="npc") if build.kind == "player" and random.random() < 0.1 else build


def any_bench(game, mode, random):
    build = any_build(game, random)
    if mode == "advance":
        return Bench(build, build, game.default_difficulty)
    build = replace(build, in_play=False, past=Past(), as_is=mode == "paper" or build.kind == "npc")
    return Bench(build, difficulty=game.default_difficulty)


def drawn(bench, random):
    """A step's sections and problems, having worked out all else that the builder shows."""
    build, game = bench.build, bench.build.ruleset
    values = all_values(build)
    assert build.traits.keys() <= values.keys()
    value = random.choice(list(values) or ["derived:none"])
    game.explain(bench, value)
    for trait in list(build.traits)[-5:]:
        game.describe_rank(build, trait)
    game.subtitle(build), game.highlights(build), game.grantable(build)
    if bench.base:
        changes = game.arrange(bench.base, differences(bench.base, build))
        quote = ledger.quote(bench.base, changes)
        assert quote.problems or all(amount >= 0 for amount in quote.paid.values())
        problems = quote.problems
    else:
        game.budgets(build), opening_balances(game.settled(build))
        problems = review(build).problems
    fixes = [problem.fix for problem in problems if problem.fix]
    return [*game.sections(bench, random.choice(game.steps(bench)).key), *fixes]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("mode", ["creation", "paper", "advance"])
def test_any_edit_leaves_a_builder_that_can_be_drawn(game, mode, seed):
    random = Random(f"{mode} {seed}")
    bench, changed = any_bench(game, mode, random), False
    for _ in range(10):
        page, before = drawn(bench, random), bench
        edits = [chaos.any_edit(page, random) for _ in range(3)]
        edits += [
            (f"rank:{t}", str(n)) for t, n in chaos.any_traits(bench.build, random, 1).items()
        ]
        for field, value in edits:
            with suppress(BadInput):
                bench = replace(bench, build=game.edit(bench, field, value))
        changed |= bench != before
    assert changed


def sheet(scene, random):
    """The context of a tab and of the last roll, as the sheet would draw them."""
    play = scene.build.ruleset.play
    for build in (scene.build, *scene.others.values()):
        play.validate(build)
        assert play.glance(build).health
    list(play.problems(scene.build))
    play.explain(scene, random.choice(list(scene.build.values) or ["derived:none"]))
    rolls = [play.show_roll(scene.roll, viewer) for viewer in (scene, None) if scene.roll]
    return [play.panel(scene, random.choice(play.tabs(scene.build)).key), *rolls]


@pytest.mark.parametrize("seed", SEEDS)
def test_any_press_leaves_a_sheet_that_can_be_drawn(game, seed):
    random, accepted = Random(seed), {}
    others = {"friend": any_build(game, random), "moth": chaos.spoiled(starts(game)[-1], random)}
    shared = chaos.demo_plans(game)[0].get("shared", {})
    scene = Scene(any_build(game, random), "me", shared, others, as_gm=random.random() < 0.5)
    for _ in range(8):
        words = chaos.words_on(sheet(scene, random), scene)
        for action in random.choices(list(game.play.actions.values()), k=40):
            params = chaos.AnyParams(random, words, accepted)
            if after := chaos.pressed(scene, action, params, random):
                scene = after
                game.play.validate(scene.build)
                for name, value in params.sent.items():
                    accepted.setdefault(name, []).extend([value] * bool(value))
    assert accepted
