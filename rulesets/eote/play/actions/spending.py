"""What a roll's advantage, threat, triumph and despair can buy, and buying it."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from rulesets.core import BadInput
from rulesets.core.play import Outcome, Params
from rulesets.eote.play.actions import turns
from rulesets.eote.play.actions.health import injury_at, severity
from rulesets.eote.play.actions.rolls import amended
from rulesets.eote.play.attacks import FREELY
from rulesets.eote.play.in_play import InPlay, percentile
from rulesets.eote.play.roll_record import Bought, RollData, Spend, Symbol
from rulesets.eote.play.state import ShipEffect, Waiting
from rulesets.eote.rules.dice import DiceEffect


def _spend(key: str, symbol: Symbol, cost: int, text: str, *marks: str) -> Spend:
    times = FREELY if "repeats" in marks else 1
    ally, combat = "ally" in marks, "combat" in marks
    return Spend(
        key=key, symbol=symbol, cost=cost, text=text, times=times, ally=ally, combat=combat
    )


GENERAL = (
    _spend("recover", "advantage", 1, "Recover 1 strain", "repeats"),
    _spend("boost-next", "advantage", 1, "A boost for whichever ally rolls next", "repeats"),
    _spend("notice", "advantage", 1, "Spot one useful detail of the scene"),
    _spend("maneuver", "advantage", 2, "A free maneuver, within the limit of two"),
    _spend("boost", "advantage", 2, "A boost for you or an ally", "ally", "repeats"),
    _spend("hinder", "advantage", 2, "A setback on the target's next check", "repeats"),
    _spend("guard-melee", "advantage", 3, "+1 melee defense through your next turn"),
    _spend("guard-ranged", "advantage", 3, "+1 ranged defense through your next turn"),
    _spend("expose", "advantage", 3, "The target loses its defenses this round", "combat"),
    _spend("disarm", "advantage", 3, "The target drops a weapon", "combat"),
    _spend("weather", "advantage", 3, "Your surroundings cost you nothing through your next turn"),
    _spend("disable", "advantage", 3, "Disable the target or an item, in place of damage"),
    _spend("upgrade", "triumph", 1, "An upgrade for you or an ally", "ally", "repeats"),
    _spend("daunt", "triumph", 1, "The target's next difficulty is upgraded", "repeats"),
    _spend("vital", "triumph", 1, "Pull off something that turns the scene", "repeats"),
    _spend("destroy", "triumph", 2, "Wreck an item that the target is using"),
    _spend("strain", "threat", 1, "Take 1 strain", "repeats"),
    _spend("slip", "threat", 1, "Lose the benefit of an earlier maneuver"),
    _spend("opening", "threat", 2, "An enemy gets a free maneuver"),
    _spend("embolden", "threat", 2, "A boost on the target's next check", "repeats"),
    _spend("setback", "threat", 2, "A setback for you or an ally", "ally", "repeats"),
    _spend("prone", "threat", 3, "You fall prone"),
    _spend("edge", "threat", 3, "The enemy gains a real edge"),
    _spend("empty", "despair", 1, "Your weapon runs dry", "combat"),
    _spend("jinx", "despair", 1, "A difficulty upgrade for you or an ally", "ally", "repeats"),
    _spend("break", "despair", 1, "The tool or weapon in use is damaged"),
)
_NEED_DAMAGE = ("disable", "destroy")
_WAITING: dict[str, DiceEffect] = {
    "boost": "boost",
    "upgrade": "upgrade",
    "setback": "setback",
    "jinx": "upgrade-difficulty",
}
_WILD: dict[Symbol, Symbol] = {"advantage": "triumph", "threat": "despair"}


@dataclass(frozen=True, slots=True)
class OnOffer:
    """A spend that the roll can still afford, and the symbols it would take."""

    spend: Spend
    symbol: Symbol
    cost: int


def unspent(data: RollData) -> Counter[str]:
    left = Counter(data.net.counts)
    for bought in data.bought:
        left[bought.symbol] -= bought.cost
    return left


def _spends(data: RollData) -> list[Spend]:
    net, attack = data.net, data.attack
    own = list(data.extras) if net.succeeded else []
    if attack:
        own += attack.on_hit if net.succeeded else attack.on_miss
    if net.dark and data.kind != "destiny":
        text = "Use a dark point: 1 strain each, and a Destiny Point for the first"
        own.append(_spend("dark", "dark", 1, text, "repeats"))
    hurt = bool(attack and attack.past_soak(net))
    fighting = bool(attack) or data.kind == "free"
    return [
        spend
        for spend in (*own, *GENERAL)
        if (hurt or spend.key not in ("critical", *_NEED_DAMAGE)) and (fighting or not spend.combat)
    ]


def on_offer(data: RollData) -> list[OnOffer]:
    """A triumph pays for anything that advantage does, and a despair for anything of threat's."""
    left, times, found = unspent(data), Counter(bought.key for bought in data.bought), []
    for spend in _spends(data):
        wild = _WILD.get(spend.symbol)
        if times[spend.key] >= spend.times:
            continue
        if left[spend.symbol] >= spend.cost:
            found.append(OnOffer(spend, spend.symbol, spend.cost))
        elif wild and left[wild] > 0:
            found.append(OnOffer(spend, wild, 1))
    return found


def buy(in_play: InPlay, params: Params, dice: Random) -> Outcome:
    data = amended(in_play)
    offer = next((o for o in on_offer(data) if o.spend.key == params.text("buy")), None)
    if offer is None:
        raise BadInput("This roll has too few symbols left for that.")
    key = offer.spend.key
    if key == "critical":
        data, text = _critical(in_play, data, params, dice)
    else:
        text = offer.spend.text + _apply(in_play, data, offer.spend, params)
    bought = Bought(key=key, symbol=offer.symbol, cost=offer.cost, text=text)
    in_play.say(f"Spent {offer.cost} {offer.symbol}. {text}.")
    data = data.but(bought=(*data.bought, bought))
    return in_play.outcome(data.rolled(), amends=True)


def _critical(
    in_play: InPlay, data: RollData, params: Params, dice: Random
) -> tuple[RollData, str]:
    """A hit rolls one critical. Triggering it again adds 10 to that roll."""
    assert data.attack
    if data.critical:
        total, working = data.critical + 10, f"{data.critical} + 10"
    else:
        rolled = percentile(params, dice)
        bonus = data.attack.critical_bonus + 10 * params.number("earlier", 0, 30, 0)
        total, working = rolled + bonus, f"d100 {rolled}" + (f" + {bonus}" if bonus else "")
    if data.attack.vehicle:
        result = "read it on the vehicle table"
    else:
        injury = injury_at(in_play.build.content, total)
        result = f"{injury.name} ({severity(injury)}). {injury.summary.rstrip('.')}"
    return data.but(critical=total), f"Critical {total} ({working}): {result}"


def _apply(in_play: InPlay, data: RollData, spend: Spend, params: Params) -> str:
    """Make the change, where the sheet tracks one, and return any words to add."""
    source = f"From {in_play.build.name}"[:200]
    if spend.ally:
        who = params.choice("ally", in_play.people, in_play.id)
        in_play.leave_for(who, Waiting(label=source, effect=_WAITING[spend.key]))
        return f": {in_play.people[who].name}"
    match spend.key:
        case "recover" | "strain":
            in_play.add_strain(1 if spend.key == "strain" else -1)
        case "boost-next" if in_play.build.kind == "player":
            in_play.change_party(
                waiting=(*in_play.party.waiting, Waiting(label=source, giver=in_play.id))
            )
        case "maneuver":
            if in_play.state.turn.maneuvers >= turns.maneuver_limit(in_play):
                raise BadInput("You have no maneuver left this turn, free or not.")
            turns.free_maneuver(in_play)
        case "guard-melee" | "guard-ranged":
            in_play.change(guard={**in_play.state.guard, spend.key.removeprefix("guard-"): 2})
        case "dark":
            if all(bought.key != "dark" for bought in data.bought):
                in_play.flip_destiny()
            in_play.choose_strain(1)
        case "extra" if data.rule == "fire-discipline":
            in_play.add_effect(ShipEffect(kind="pummel", rounds=1, by=in_play.id), replacing=True)
        case "extra" if data.rule == "spoof":
            more = ShipEffect(
                kind="spoof", rounds=1, amount=in_play.ship.amount("spoof") + 1, by=in_play.id
            )
            in_play.add_effect(more, replacing=True)
    return ""
