"""Edge of the Empire: careers, talent trees, narrative dice and a ship's crew."""

from rulesets.eote.ruleset import EdgeOfTheEmpire

__all__ = ["RULESET"]

RULESET = EdgeOfTheEmpire()
