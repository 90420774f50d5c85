"""Builds for tests, written as character files are."""

from rulesets import get_ruleset
from rulesets.core.file import parse_character
from rulesets.core.replay import draft_of, replay


def _file(ruleset, traits, rest):
    document = {"format": 1, "ruleset": ruleset, "name": "Tessa Vane", "traits": traits}
    return get_ruleset(ruleset), parse_character(document | rest)


def draft(ruleset, traits, **rest):
    return draft_of(*_file(ruleset, traits, rest))


def verdict(ruleset, traits, **rest):
    return replay(*_file(ruleset, traits, rest))


def codes(found):
    return sorted({problem.code.value for problem, _ in found.problems})
