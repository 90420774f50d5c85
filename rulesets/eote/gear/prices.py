"""What an attachment costs on a vehicle, and what its next mod costs and how hard it is."""

from rulesets.core import Item
from rulesets.core.build import MAX_AMOUNT
from rulesets.eote.gear.attached import Attached
from rulesets.eote.models.attachments import Attachment
from rulesets.eote.rules.dice import DIFFICULTIES, HARDEST, Modifier

FIRST_MOD = 100
FIRST_VEHICLE_MOD = 1_000
DICE_BEFORE_MODS = 2
EASIER_ON_OWN_LIGHTSABER = 2
PAID_FOR = "silhouette"  # in `Item.condition`, which keeps it out of a stack that is not paid for


def price_on(entry: Attachment, silhouette: int) -> int:
    if entry.by_silhouette:
        return entry.price * max(silhouette, 1)
    return entry.price


def still_owed(entry: Attachment, item: Item, silhouette: int) -> int:
    """The shop sells one for silhouette 1. Fitting it to a larger vehicle costs the rest, once."""
    paid = max(item.price, price_on(entry, item.condition.get(PAID_FOR, 1)))
    return max(price_on(entry, silhouette) - paid, 0)


def paid_up(entry: Attachment, item: Item, silhouette: int) -> Item:
    """The item, once nothing is owed for fitting it at this silhouette."""
    if not still_owed(entry, item, silhouette):
        return item
    price = min(price_on(entry, silhouette), MAX_AMOUNT)
    return item.but(price=price, condition={**item.condition, PAID_FOR: silhouette})


def mod_price(entry: Attachment, nth: int, *, halved: bool) -> int:
    usual = FIRST_VEHICLE_MOD if entry.fits == "vehicle" else FIRST_MOD
    price = (entry.mod_price or usual) * nth
    return (price + 1) // 2 if halved else price


def mod_difficulty(attached: Attached, *, own_lightsaber: bool) -> list[Modifier]:
    """Dice beyond Formidable become upgrades."""
    nth = attached.mod_count + 1
    dice = DICE_BEFORE_MODS + nth
    why = f"{DICE_BEFORE_MODS} + {nth}, for mod number {nth}"
    if own_lightsaber:
        dice -= EASIER_ON_OWN_LIGHTSABER
        why += f", less {EASIER_ON_OWN_LIGHTSABER} on your own lightsaber"
    within = min(dice, HARDEST)
    return [
        Modifier(DIFFICULTIES[within], "difficulty", within, why),
        Modifier(f"Beyond {DIFFICULTIES[HARDEST]}", "upgrade-difficulty", dice - within),
    ]
