"""Classic and TAFS powers.

`known` lists a character's powers, `difficulties` reads one's table, and `attempts` makes that the
rolls of one use. `plans` puts those in order, and `effects` is what a success leaves behind.
A roll on a target is made in `attacks.strikes`.
"""
