"""The Extras tab: a card for each extra that has no tab of its own."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.core.play import Scene
from rulesets.fate.play.panels.cards import (
    ExtraCard,
    extra_card,
)
from rulesets.fate.play.panels.tabs import (
    TabPanel,
    common,
    loose_extras,
)
from rulesets.fate.play.state import state_of


@dataclass(frozen=True, kw_only=True)
class ExtrasPanel(TabPanel):
    cards: Sequence[ExtraCard]


def extras_panel(scene: Scene) -> ExtrasPanel:
    build = scene.build
    state = state_of(build)
    cards = [extra_card(build, state, extra, scene.window) for extra in loose_extras(build)]
    return ExtrasPanel(**common(build, state), cards=cards)
