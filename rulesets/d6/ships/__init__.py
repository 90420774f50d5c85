"""Starships, which are builds of the kind `ship`: their traits, numbers, prices and builder.

`ship` gathers them for the ruleset. Play, printing and the encounter read `stats`.
"""
