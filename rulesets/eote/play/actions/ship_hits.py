"""Rolling, adding and removing a ship's critical hits by hand."""

from random import Random

from rulesets.core.actions import ActionRegistry
from rulesets.core.play import Outcome, Params
from rulesets.eote.models.ships import ShipCritical, Zone
from rulesets.eote.play import ship_criticals
from rulesets.eote.play.damage import severity
from rulesets.eote.play.defenders import struck_zone
from rulesets.eote.play.in_play import InPlay, with_in_play
from rulesets.eote.play.roll_record import percentile, percentile_roll
from rulesets.eote.play.ship_damage import critical_at

ACTIONS = ActionRegistry()


def _zone(in_play: InPlay, params: Params) -> Zone:
    typed = params.choice("zone", in_play.zones, "")
    return struck_zone(in_play, next((zone for zone in in_play.zones if zone == typed), None))


@ACTIONS.action("ship-critical-roll", party=True)
@with_in_play
def roll_critical(in_play: InPlay, params: Params, dice: Random) -> Outcome:
    parts = ship_criticals.critical_parts(in_play)
    parts["Further activations"] = 10 * params.number("further", 0, 30, 0)
    rolled = percentile(params, dice)
    critical = critical_at(in_play.build.content, rolled + sum(parts.values()))
    ship_criticals.suffer(in_play, critical, _zone(in_play, params))
    in_play.say(f"{in_play.vessel.name} suffered a critical hit: {critical.name}.")
    roll = percentile_roll(
        "Critical hit",
        rolled,
        parts=parts,
        result=f"{critical.name} ({severity(critical)})",
        effect=critical.summary,
        real=bool(params.real),
    )
    return in_play.outcome(roll)


@ACTIONS.action("ship-critical-add", party=True)
@with_in_play
def add_critical(in_play: InPlay, params: Params, dice: Random) -> None:
    known = in_play.build.content.of(ShipCritical)
    critical = known[params.choice("critical", known)]
    ship_criticals.suffer(in_play, critical, _zone(in_play, params))
    in_play.say(f"{in_play.vessel.name} suffered a critical hit: {critical.name}.")


@ACTIONS.action("ship-critical-remove", party=True)
@with_in_play
def remove_critical(in_play: InPlay, params: Params, dice: Random) -> None:
    """The oldest with this key, or with a `zone` the oldest there."""
    hit, critical = ship_criticals.find(in_play, params.text("critical"), params.text("zone"))
    ship_criticals.remove(in_play, hit)
    in_play.say(f"Removed a critical hit from {in_play.vessel.name}: {critical.name}.")
