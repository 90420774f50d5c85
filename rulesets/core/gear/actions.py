"""What a sheet does with its own gear and credits, in every game that has them."""

from collections.abc import Mapping
from random import Random

from rulesets.core.build import MAX_AMOUNT, Amounts, Build, Item
from rulesets.core.errors import BadInput
from rulesets.core.gear import stacks
from rulesets.core.gear.cards import WORN, wearing_of
from rulesets.core.gear.catalogue import CREDITS, listed_item, named_item
from rulesets.core.gear.moves import parting
from rulesets.core.gear.pieces import piece_of
from rulesets.core.gear.stacks import MAX_QUANTITY
from rulesets.core.play import Action, Outcome, Params, Scene
from rulesets.core.text import counted


def held_item(scene: Scene, params: Params) -> Item:
    """The stack that a form's `item` names."""
    return stacks.find(scene.build.gear, params.text("item"), scene.build.name)


def _paid(build: Build, credits: int) -> Amounts:
    if not credits:
        return {}
    if credits > MAX_AMOUNT or credits < -MAX_AMOUNT:
        raise BadInput(f"That comes to over {MAX_AMOUNT:,} credits, which is the limit.")
    return {build.ruleset.currency(CREDITS).key: credits}


def buy(scene: Scene, params: Params, dice: Random) -> Outcome:
    build = scene.build
    key = params.text("ware")
    item = listed_item(build.rules, key) if key else named_item(params.text("name"))
    price = 0
    if build.ruleset.has_credits and not params.flag("free"):
        price = params.number("price", 0, MAX_AMOUNT, item.price)
    quantity = params.number("quantity", 1, MAX_QUANTITY, 1)
    is_worn = item.equipped and build.kind != "ship"
    gear, stack = stacks.put(build.gear, item.but(price=price, quantity=quantity, equipped=is_worn))
    note = f"Gained {quantity} × {item.name}."
    if price:
        note = f"Bought {quantity} × {item.name} for {counted(price * quantity, 'credit')}."
    if stack.equipped and stack.quantity == quantity:  # and any penalty of it now counts
        note += " It is worn."
    return Outcome(note, gear=gear, amounts=_paid(build, -price * quantity))


def drop(scene: Scene, params: Params, dice: Random) -> Outcome:
    """Give some of a stack up or, with a `price` for each, sell them."""
    build = scene.build
    item = held_item(scene, params)
    price = params.number("price", 0, MAX_AMOUNT, 0)
    quantity = params.number("quantity", 1, item.quantity, 1)
    state = None
    if quantity == item.quantity:
        state, _ = parting(build, item)
    note = f"Gave up {quantity} × {item.name}."
    if price:
        note = f"Sold {quantity} × {item.name} for {counted(price * quantity, 'credit')}."
    return Outcome(
        note,
        state=state,
        gear=stacks.take(build.gear, item, quantity),
        amounts=_paid(build, price * quantity),
    )


def equip(scene: Scene, params: Params, dice: Random) -> Outcome:
    build = scene.build
    item = held_item(scene, params)
    worn = params.flag("equipped")
    if worn and build.kind == "ship":
        raise BadInput("Nothing is used while it is in a hold. Take it out first.")
    in_use, _ = wearing_of(build, item, piece_of(build.rules, item)) or WORN
    gear = stacks.swap(build.gear, item, item.but(equipped=worn))
    return Outcome(f"{item.name} is {'now' if worn else 'no longer'} {in_use.lower()}.", gear=gear)


def use_with(scene: Scene, params: Params, dice: Random) -> Outcome:
    """Choose what an item is rolled with."""
    build = scene.build
    item = held_item(scene, params)
    piece = piece_of(build.rules, item)
    choices = dict(build.ruleset.gear.uses(build, piece)) if piece else {}
    chosen = params.choice("uses", choices)
    gear = stacks.swap(build.gear, item, item.but(uses=chosen))
    return Outcome(f"{item.name} now rolls with “{choices[chosen]}”.", gear=gear)


def move_credits(scene: Scene, params: Params, dice: Random) -> Outcome:
    amount = params.number("amount", 0, MAX_AMOUNT)
    way = params.choice("way", ("gain", "spend", "set"))
    change = {
        "gain": amount,
        "spend": -amount,
        "set": amount - scene.build.balances.get(CREDITS, 0),
    }
    verb = {"gain": "Gained", "spend": "Spent", "set": "Set the purse to"}[way]
    reason = params.text("reason")
    note = f"{verb} {amount:,} credits{': ' + reason if reason else '.'}"
    return Outcome(note, amounts={scene.build.ruleset.currency(CREDITS).key: change[way]})


GEAR_ACTIONS: Mapping[str, Action] = {
    "gear-buy": buy,
    "gear-drop": drop,
    "gear-equip": equip,
    "gear-use": use_with,
    "credits": move_credits,
}
