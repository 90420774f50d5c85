"""The games that the shared tests try."""

from rulesets import all_rulesets


def games_with_demos():
    """The shared tests take their characters from a game's demo, so one with none is left out."""
    return [game for game in all_rulesets() if (game.content_folder.parent / "demo").is_dir()]
