"""What the sheet shows: a module for each tab, and `roll` for a roll. Nothing here changes state.

`tabs` has what all tabs share, and `cards` the parts that several of them draw.
"""
