"""Whatever a character holds and whatever is edited, the builder answers or refuses clearly."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from rulesets.core import BadInput, Past, ledger
from rulesets.core.build import differences
from rulesets.core.choices import Bench
from rulesets.core.review import all_values, opening_balances, review
from tests.games import games_with_demos
from tests.rulesets import chaos

pytestmark = pytest.mark.parametrize("game", games_with_demos(), ids=lambda game: game.key)
SEEDS = range(3)


def any_build(game, random):
    build = chaos.spoiled(random.choice(chaos.usual_builds(game)), random)
    if build.kind == "player" and random.random() < 0.1:
        return replace(build, kind="npc")
    return build


def any_bench(game, mode, random):
    build = any_build(game, random)
    if mode == "advance":
        return Bench(build, build, game.default_difficulty)
    build = replace(build, in_play=False, past=Past(), as_is=mode == "paper" or build.kind == "npc")
    return Bench(build, difficulty=game.default_difficulty)


def drawn(bench, random):
    """A step's sections and problems, having worked out all else that the builder shows."""
    build = bench.build
    game = bench.build.ruleset
    values = all_values(build)
    assert build.traits.keys() <= values.keys()
    value = random.choice(list(values) or ["derived:none"])
    game.explain(bench, value)
    for trait in list(build.traits)[-5:]:
        game.describe_rank(build, trait)
    game.subtitle(build)
    game.highlights(build)
    game.grantable(build)
    if bench.base:
        changes = game.arrange(bench.base, differences(bench.base, build))
        quote = ledger.quote(bench.base, changes)
        assert quote.problems or all(amount >= 0 for amount in quote.paid.values())
        problems = quote.problems
    else:
        game.budgets(build)
        opening_balances(game.settled(build))
        problems = review(build).problems
    fixes = [problem.fix for problem in problems if problem.fix]
    return [*game.sections(bench, random.choice(game.steps(bench)).key), *fixes]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("mode", ["creation", "paper", "advance"])
def test_any_edit_leaves_a_builder_that_can_be_drawn(game, mode, seed):
    random = Random(f"{mode} {seed}")
    bench = any_bench(game, mode, random)
    changed = False
    for _ in range(10):
        page = drawn(bench, random)
        before = bench
        edits = [chaos.any_edit(page, random) for _ in range(3)]
        edits += [
            (f"rank:{t}", str(n)) for t, n in chaos.any_traits(bench.build, random, 1).items()
        ]
        for field, value in edits:
            with suppress(BadInput):
                bench = replace(bench, build=game.edit(bench, field, value))
        changed |= bench != before
    assert changed
