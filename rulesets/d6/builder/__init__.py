"""A character in the builder: at creation, typed from paper, or in an advance.

It turns `rules` into steps and rows, and applies edits. Only the ruleset and `character` use it.
"""
