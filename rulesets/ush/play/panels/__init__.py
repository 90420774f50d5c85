"""What the sheet shows: a dataclass for each tab and for a roll. Nothing here changes state."""

from collections.abc import Callable, Mapping

from rulesets.core.play import Panel, Scene
from rulesets.ush.play.panels import force, play, ship, skills

PANELS: Mapping[str, Callable[[Scene], Panel]] = {
    "play": play.panel,
    "skills": skills.panel,
    "force": force.panel,
    "ship": ship.panel,
}
