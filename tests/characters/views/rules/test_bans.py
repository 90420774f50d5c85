"""A ban takes an entry out of every choice, and out of play."""

from dataclasses import replace

import pytest

from characters.models import Character
from characters.presenters.builder import BuilderPage
from characters.presenters.rules_preview import under
from rulesets import get_ruleset
from rulesets.core import Item
from rulesets.core.choices import Bench
from rulesets.core.gear import edit_gear
from rulesets.core.homebrew import with_bans
from rulesets.core.review import review
from rulesets.core.traits import split
from rulesets.d6.rules.totals import species_traits
from rulesets.ush.play.in_play import InPlay
from tests.characters.views.rules.homebrew_forms import demo_builds
from tests.games import games_with_demos
from tests.rulesets.making import draft
from tests.world import SMUGGLER

pytestmark = pytest.mark.any_database


def choices(bench):
    """The kind and key of what each step offers and the character does not have."""
    for step in BuilderPage(Character(), bench, "").steps:
        for card in BuilderPage(Character(), bench, step.key).cards:
            for row in card.section.rows:
                if row.control and not row.held:
                    options = [option for option, _ in getattr(row.control, "options", ())]
                    named = [row.trait.removeprefix("gear:"), *options]
                    yield from (":".join(split(trait)[:2]) for trait in named)


@pytest.mark.parametrize("game", games_with_demos(), ids=lambda game: game.key)
def test_nothing_banned_is_on_offer_in_a_builder_or_its_shop(game):
    for build in demo_builds(game):
        held = {split(trait).key for trait in build.traits} | {item.key for item in build.gear}
        others = [e for e in game.stock if e.key not in held and e.id not in held]
        banned = {entry.id for entry in others if game.homebrew.bannable(entry.kind)}
        free_ranks = {trait.replace("skill:", "career-rank:") for trait in banned}
        assert banned & set(choices(Bench(build)))
        build = under(build, with_bans(build.rules, banned))
        playing = replace(build, in_play=True)
        for bench in (Bench(build), Bench(replace(build, as_is=True)), Bench(playing, playing)):
            assert (banned | free_ranks) & set(choices(bench)) == set()


def test_a_draft_must_put_back_gear_that_was_banned_after_it_was_chosen():
    build = replace(draft("d6", SMUGGLER), gear=(Item(key="weapon:bowcaster", name="Bowcaster"),))
    build = under(build, with_bans(build.rules, ["weapon:bowcaster"]))
    (problem,) = review(build).problems
    assert problem.code == "not-allowed"
    assert edit_gear(build, problem.fix.field, problem.fix.value).gear == ()
    assert review(replace(build, in_play=True)).problems == ()


def test_a_banned_species_trait_no_longer_applies():
    build = draft("d6", SMUGGLER | {"species:human": 0, "species:wookiee": 1})
    assert [trait.key for trait in species_traits(build)] == ["rage", "climbing-claws"]
    build = under(build, with_bans(build.rules, ["species-trait:rage"]))
    assert [trait.key for trait in species_traits(build)] == ["climbing-claws"]


def test_a_banned_mastery_is_not_offered_to_a_master_of_its_power():
    mastery = next(e for e in get_ruleset("ush").stock if e.kind == "mastery")
    build = draft("ush", {f"power:{mastery.power}": 2})
    assert mastery in InPlay.of(build).masteries
    build = under(build, with_bans(build.rules, [mastery.id]))
    assert mastery not in InPlay.of(build).masteries
