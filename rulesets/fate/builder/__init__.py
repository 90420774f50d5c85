"""The steps that build and advance a character, and their edits. `character.py` uses them."""
