"""What the GM buys with a stat line's symbols, one thing at a time."""

from random import Random

from rulesets.core.attacks import Attack, Bout, Choice, Question, Taken
from rulesets.core.encounter import Foe
from rulesets.core.play import Params, read_state
from rulesets.eote.attacks import steps
from rulesets.eote.attacks.steps import Purchase
from rulesets.eote.play import spends
from rulesets.eote.play.roll_record import FURTHER_HITS, Bought, RollData, percentile
from rulesets.eote.play.spends import OnOffer
from rulesets.eote.play.state import PartyState
from rulesets.eote.rules.dice import symbols_counted

DONE = "done"
_ON_THE_TARGET = (*spends.DICE_FOR_THE_TARGET, *spends.CONDITIONS_FOR_THE_TARGET, "disable")
_NEED_DAMAGE = ("critical", "disable", *FURTHER_HITS)


def _spent(attack: Attack) -> RollData:
    """The roll, with what has been bought so far."""
    data = steps.roll_of(attack)
    assert data
    bought = steps.purchase(attack, data)
    return data.but(bought=bought.bought, critical=bought.critical)


def _is_its_own(offer: OnOffer) -> bool:
    """Whether it belongs to the weapon or the crew action, and not to every check."""
    return offer.spend not in spends.GENERAL


def _offers(data: RollData, past_soak: bool) -> list[OnOffer]:
    """Those that change the target."""
    found = []
    for offer in spends.on_offer(data):
        spend = offer.spend
        is_wanted = _is_its_own(offer) or spend.key in _ON_THE_TARGET
        is_possible = past_soak or spend.key not in _NEED_DAMAGE
        if is_wanted and is_possible and not spends.is_for_the_gm(data, spend):
            found.append(offer)
    return found


def ask(bout: Bout, attack: Attack, *, past_soak: bool = False) -> Question | None:
    """Only a critical, a quality or a triumph holds a roll up, unless the GM has asked for more."""
    answers = steps.purchases(attack)
    if not isinstance(bout.attacker.body, Foe) or attack.step(steps.SYMBOLS):
        return None
    if answers and not answers[-1].keys:
        return None
    data = _spent(attack)
    offers = _offers(data, past_soak)
    has_its_own = any(map(_is_its_own, offers))
    asks_always = read_state(PartyState, bout.fight.shared).ask_symbols
    if not (offers and (has_its_own or answers or data.net.triumph or asks_always)):
        return None
    choices = [_choice(data, offer) for offer in offers]
    done = Choice(key=DONE, label="Nothing more" if answers else "None of these", button="Finish")
    # The first choice never turns a miss into harm, nor harm into none.
    choices.insert(len(choices) if has_its_own and past_soak else 0, done)
    return Question(
        key=f"{steps.SYMBOLS}:{len(answers)}",
        who=bout.attacker.id,
        title="What do its symbols buy?",
        choices=choices,
        always_asked=True,
    )


def _choice(data: RollData, offer: OnOffer) -> Choice:
    spend = offer.spend
    label, _, about = spend.text.partition(": ")
    rolls = spend.key == "critical" and not data.critical
    if spend.key == "critical" and data.critical:
        about = "add 10 to its roll"
    cost = symbols_counted(offer.cost, offer.symbol)
    return Choice(
        key=spend.key,
        label=label,
        button="Spend",
        hint=" · ".join(filter(None, (cost, about))),
        rolls=rolls and data.attack is not None and data.attack.target != "minions",
    )


def buy(attack: Attack, choice: Choice, params: Params, dice: Random) -> Taken:
    data = _spent(attack)
    offer = next((one for one in spends.on_offer(data) if one.spend.key == choice.key), None)
    if offer is None:
        return Taken(data=Purchase().model_dump(mode="json"))
    total = 0
    if choice.rolls and data.attack:
        total = percentile(params, dice) + data.attack.critical_bonus
    elif choice.key == "critical" and data.critical:
        total = data.critical + 10
    bought = Bought(key=choice.key, symbol=offer.symbol, cost=offer.cost, text=choice.label)
    made = Purchase(keys=(choice.key,), critical=total, bought=(bought,))
    return Taken(data=made.model_dump(mode="json"))
