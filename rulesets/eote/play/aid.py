"""What a passed check can do for allies: rallying, commanding, stims and first aid."""

from collections.abc import Collection, Iterator

from rulesets.core import BadInput
from rulesets.core.text import counted
from rulesets.eote.models.people import Attribute, Injury
from rulesets.eote.play import conditions
from rulesets.eote.play.attacks import FREELY
from rulesets.eote.play.hits import Blow, Defender, harm_from
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.roll_record import RollData, Spend, Symbol
from rulesets.eote.play.state import MAX_COUNT
from rulesets.eote.rules.stats import CharacterStats

STIM_STRAIN = 4
GENTLE_STIM_STRAIN = 1


def _first(key: str, text: str, *, cost: int = 0, times: int = 1, rating: int = 0) -> Spend:
    """One that picks an ally out."""
    group = key.partition(":")[0]
    return Spend(
        key=key,
        symbol="success",
        cost=cost,
        text=text,
        times=times,
        ally=True,
        group=group,
        rating=rating,
    )


def _further(key: str, symbol: Symbol, text: str, after: str, times: int = FREELY) -> Spend:
    """One for an ally who has been picked out."""
    return Spend(key=key, symbol=symbol, cost=1, text=text, times=times, ally=True, after=after)


def of_talent(
    in_play: InPlay, effect: str, skill: str, improvements: Collection[str]
) -> Iterator[Spend]:
    if effect == "rally":
        rounds = in_play.stats.rolled_rank(skill) if "lasting" in improvements else 0
        text = "An ally recovers 1 strain" + (", and is inspired" if rounds else "")
        yield _first("rally", text, cost=1, times=FREELY, rating=rounds)
        yield _further("calm", "advantage", "One of them recovers 1 more strain", "rally")
    elif effect == "command":
        is_wider = "wider" in improvements
        allies = in_play.rating("presence") * (2 if is_wider else 1)
        yield _first("command", "An ally takes 1 strain, for a maneuver at once", times=allies)
        if is_wider:
            yield _further("spur", "triumph", "One of them gains an action", "command", 1)
    elif effect == "stimulate":
        strain = GENTLE_STIM_STRAIN if "gentler" in improvements else STIM_STRAIN
        for key, attribute in in_play.build.content.of(Attribute).items():
            text = f"+1 {attribute.name} for the encounter"
            yield _first(f"stim:{key}", f"{text}, and {strain} strain", rating=strain)
            if "further" in improvements:
                yield _further(f"stim-more:{key}", "triumph", text, "stim", 1)


def first_aid(in_play: InPlay) -> Iterator[Spend]:
    helpers = "".join(f", +{one.amount} for {one.label}" for one in in_play.stats.bonuses("treats"))
    text = f"Treat a patient, healing a wound a success{helpers}"
    yield _first("treat", text, rating=in_play.stats.bonus("treats"))
    yield _further("calm", "advantage", "The patient recovers 1 strain", "treat")


def give(in_play: InPlay, data: RollData, spend: Spend, who: str) -> str:
    """Carry a spend out on `who`. Returns anything that its text should add."""
    _check_recipient(in_play, data, spend, who)
    state = in_play.state_of(who)
    kind, _, attribute = spend.key.partition(":")
    match kind:
        case "rally" | "calm":
            in_play.add_strain(-1, who)
            if spend.rating:
                conditions.inflict(in_play, "inspired", spend.rating, who=who)
        case "command":
            _refuse_if_too_hurt(in_play, who)
            in_play.add_strain(1, who)
        case "spur":
            turn = state.turn
            if in_play.scene.fight_round in (0, turn.round):
                in_play.change(who, turn=turn.but(further=min(turn.further + 1, MAX_COUNT)))
            else:
                in_play.change(who, spurred=True)
        case "stim" | "stim-more":
            if attribute in state.raised:
                raise BadInput("That characteristic is already raised.")
            in_play.change(who, raised=(*state.raised, attribute))
            patient = Defender(resolve=CharacterStats.of(in_play.people[who]).bonus("resolve"))
            harm = harm_from(Blow(hits=(), strain=spend.rating), patient)
            in_play.add_strain(harm.strain, who)
            if harm.resolved:
                return f", whose Resolve takes off {harm.resolved}"
        case "treat":
            healed = min(data.net.successes + spend.rating, state.wounds)
            in_play.change(who, wounds=state.wounds - healed)
            return f", {counted(healed, 'wound')}"
    return ""


def _check_recipient(in_play: InPlay, data: RollData, spend: Spend, who: str) -> None:
    name = in_play.people[who].name
    reached = [one.ally for one in data.bought if one.group == (spend.group or spend.after)]
    if spend.after and who not in reached:
        in_play.scene.refuse("Only those reached", f"This check has not reached {name}.")
    if spend.group and who in reached:
        in_play.scene.refuse("Once for each ally", f"This check has already reached {name}.")
    if spend.group in ("rally", "command") and who == in_play.id:
        in_play.scene.refuse("Allies only", "Choose someone else.")


def _refuse_if_too_hurt(in_play: InPlay, who: str) -> None:
    known = in_play.build.content.of(Injury)
    for critical in in_play.state_of(who).criticals:
        injury = known.get(critical.key)
        if injury and critical.active and injury.no_voluntary_strain:
            in_play.scene.refuse(injury.name, "They cannot choose to take strain.")
