"""Random play in every game, by pressing what the real pages offer.

`offers` reads a page, `tally` chooses what to press, `sheets` plays a party's sheets, and `starts`
is the only module that names a game.
"""
