"""D6 attacks, between sheets, ships, stat lines and typed numbers.

`weapons` makes a `Threat` from an attacker, `defenders` makes a `Defender` from a target, and
`rules` takes the one through the other. What the damage then does is `play.harm`.
A Force power on a target is a `Strike`, which `strike_rules` takes through its own course.
"""
