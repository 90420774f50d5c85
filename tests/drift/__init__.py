"""Drift, a small game about couriers. docs/rulesets.md walks through it."""

from tests.drift.ruleset import Drift

RULESET = Drift()
