"""The game at the table."""

from collections.abc import Mapping, Sequence
from typing import Any

from rulesets.core import BadInput, Build, Value
from rulesets.core.play import Glance, PlayRules, Rolled, Scene, Tab, read_state
from rulesets.eote.play.actions import crew, health, party, rolls, ship, spending, turns
from rulesets.eote.play.in_play import InPlay, with_in_play
from rulesets.eote.play.panels import tabs as panels
from rulesets.eote.play.panels import tray
from rulesets.eote.play.state import PlayState, ShipState
from rulesets.eote.rules.dice import REAL_DICE_HINT, Pool
from rulesets.eote.rules.odds import odds

__all__ = ["Play"]

_OWN = {
    "harm": health.harm,
    "stimpack": health.stimpack,
    "rest": health.rest,
    "critical-roll": health.roll_critical,
    "critical-add": health.add_critical,
    "critical-heal": health.heal_critical,
    "talent-use": turns.use_talent,
    "talent-ready": turns.ready_talent,
    "talent-note": turns.note_talent,
    "waiting-clear": turns.drop_waiting,
    "destiny-roll": party.roll_destiny,
    "destiny-flip": party.flip_destiny,
    "destiny-set": party.set_destiny,
    "obligation": party.change_obligation,
}
_WITH_OTHERS = {
    "tray": rolls.set_tray,
    "roll": rolls.roll,
    "reroll": rolls.reroll,
    "hit-harder": rolls.hit_harder,
    "spend": spending.buy,
    "turn": turns.turn,
    "end-encounter": turns.end_encounter,
    "new-session": turns.new_session,
    "obligation-roll": party.roll_obligation,
    "station": ship.take_station,
    "crew": crew.perform,
    "ship-harm": ship.harm_ship,
    "ship-set": ship.set_ship,
    "ship-enemy": ship.set_enemy,
    "ship-round": ship.next_round,
    "ship-end-effect": ship.end_effect,
}
_SHIP_TAB = Tab("ship", "Ship", "rocket", party=True)
_TABS = (
    Tab("play", "Play", "shield", party=True),
    Tab("skills", "Skills", "list", party=True),
    Tab("talents", "Talents", "sparkles", party=True),
    _SHIP_TAB,
)


class Play(PlayRules):
    actions = {name: with_in_play(act) for name, act in (_OWN | _WITH_OTHERS).items()}
    party_actions = frozenset(_WITH_OTHERS)
    group_actions = (("end-encounter", "End the encounter"), ("new-session", "Start a session"))
    real_dice_hint = REAL_DICE_HINT

    def validate(self, build: Build) -> None:
        read_state(ShipState if build.kind == "ship" else PlayState, build.play)

    def tabs(self, build: Build) -> Sequence[Tab]:
        return (_SHIP_TAB,) if build.kind == "ship" else _TABS

    def panel(self, scene: Scene, tab: str) -> Mapping[str, Any]:
        return panels.panel(InPlay(scene), tab)

    def show_roll(self, roll: Rolled, scene: Scene | None) -> Mapping[str, Any]:
        return tray.shown_roll(roll, InPlay(scene) if scene else None)

    def explain(self, scene: Scene, value: str) -> Value | None:
        return panels.at_the_table(InPlay(scene), value) or super().explain(scene, value)

    def glance(self, build: Build) -> Glance:
        return panels.glance(build)

    def odds(
        self, pool: str, difficulty: int | None, options: Mapping[str, str]
    ) -> Mapping[str, float]:
        if options:
            raise BadInput("No option changes narrative dice. Put every die in the pool.")
        return odds(Pool.parse(pool)).chances
