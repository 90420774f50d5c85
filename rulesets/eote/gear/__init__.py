"""Gear: attachments and their mods, implants, and the numbers that follow from them.

`outfitter` is the ruleset's part. The rules, the builder and play use the other modules.
"""
