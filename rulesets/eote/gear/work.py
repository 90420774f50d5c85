"""Fitting, taking off and modding, as changes to a list of gear. `limits` has the rules.

Work is done on one of a stack, and the rest become a stack of spares.
"""

from rulesets.core import BadInput, Build, Entry, Item
from rulesets.core.build import MAX_FITTINGS, MAX_MODS, Fitting, Mod
from rulesets.core.gear import stacks
from rulesets.core.gear.pieces import Piece, piece_of, pieces
from rulesets.core.gear.stacks import Gear
from rulesets.eote.gear.attached import Attached, attachments_in
from rulesets.eote.models.equipment import Weapon
from rulesets.eote.models.talents import Talent


def piece_named(build: Build, name: str) -> Piece[Entry]:
    item = stacks.find(build.gear, name, build.name)
    for piece in pieces(build):
        if piece.item.name == item.name:
            return piece
    raise BadInput(f"{item.name} has no numbers. Give it some first.")


def attachment_named(build: Build, name: str, attachment: str) -> Attached:
    """The one with this id that is fitted to an item or, if it is loose, is that item."""
    for attached in attachments_in(build.content, piece_named(build, name)):
        if attached.entry.id == attachment:
            return attached
    raise BadInput(f"{name} no longer has that attachment.")


def reworked(build: Build, new: Item, name: str = "") -> tuple[Gear, Item]:
    """The list with one of the stack of this `name` made into `new`; and the stack that it is in.

    It is the one in use. So it keeps the stack's name and tag, and with them its ammunition, and
    the spares are no longer worn, installed or rigged.
    """
    gear = stacks.with_own_tags(build.gear)
    stack = stacks.find(gear, name or new.name, build.name)
    place = gear.index(stack)
    rest = stacks.take(gear, stack, stack.quantity)
    new = stacks.distinct(rest, new.but(quantity=1, tag=stack.tag))
    gear = (*rest[:place], new, *rest[place:])
    if stack.quantity > 1:
        spares = stacks.unnumbered(stack).but(quantity=stack.quantity - 1, equipped=False, uses="")
        gear, _ = stacks.put(gear, spares, place + 1)
    return _rejoined(build, gear, stacks.find(gear, new.name, build.name))


def _rejoined(build: Build, gear: Gear, item: Item) -> tuple[Gear, Item]:
    """Made one stack with its like, unless either would then gain or lose something."""
    twin = next((one for one in gear if one is not item and stacks.are_alike(one, item)), None)
    if twin is None or item.quantity + twin.quantity > stacks.MAX_QUANTITY:
        return gear, item
    if (item.uses and twin.uses) or _is_tracked(build, item) or _is_tracked(build, twin):
        return gear, item
    first, second = sorted((item, twin), key=lambda one: one.tag)
    stack = first.but(
        quantity=first.quantity + second.quantity,
        equipped=first.equipped or second.equipped,
        uses=first.uses or second.uses,
    )
    return stacks.swap(stacks.take(gear, second, second.quantity), first, stack), stack


def _is_tracked(build: Build, item: Item) -> bool:
    """Whether it is a weapon that has been fired, set up or dropped."""
    piece = piece_of(build.rules, item)
    if piece is None or not isinstance(piece.entry, Weapon):
        return False
    keys = [one.get("item") for one in build.play.get("conditions", ())]
    for name in ("dry", "fired", "cooling", "prepared"):
        keys += build.play.get(name, ())
    return piece.entry.key in keys


def _with_fitting(build: Build, host: Item, fitting: Fitting) -> tuple[Gear, Item]:
    if any(one.key == fitting.key for one in host.fittings):
        raise BadInput(f"{host.name} already has {fitting.name}.")
    if len(host.fittings) >= MAX_FITTINGS:
        raise BadInput(f"An item holds at most {MAX_FITTINGS} attachments.")
    return reworked(build, host.but(fittings=(*host.fittings, fitting)))


def fit(build: Build, host: Item, loose: Item) -> tuple[Gear, Item]:
    """The list with one of a loose stack fitted; and what it is fitted to."""
    name = stacks.unnumbered(loose).name
    fitting = Fitting(key=loose.key, name=name, price=loose.price, note=loose.note, mods=loose.mods)
    rest = stacks.take(build.gear, stacks.find(build.gear, loose.name, build.name))
    return _with_fitting(build.but(gear=rest), host, fitting)


def _without(item: Item, fitting: Fitting) -> Item:
    fittings = list(item.fittings)
    fittings.remove(fitting)
    return item.but(fittings=tuple(fittings))


def take_off(build: Build, host: Item, fitting: Fitting) -> Gear:
    """The attachment becomes an item again, with its mods."""
    gear, _ = reworked(build, _without(host, fitting))
    loose = Item(
        key=fitting.key,
        name=fitting.name,
        price=fitting.price,
        note=fitting.note,
        mods=fitting.mods,
    )
    return stacks.put(gear, loose)[0]


def take_crystal_out(build: Build, piece: Piece[Entry], crystal: Attached) -> Gear:
    """A complete lightsaber becomes its hilt, and its crystal an item."""
    base = piece.base
    item = piece.item
    if not (isinstance(base, Weapon) and base.hilt):
        raise BadInput(f"The crystal of {item.name} does not come out.")
    hilt = build.content.of(Weapon)[base.hilt]
    worth = min(crystal.entry.price, item.price)
    emptied = item.but(key=hilt.id, mods=(), price=item.price - worth)
    if piece.listed and stacks.unnumbered(item).name == piece.listed.name:
        emptied = emptied.but(name=hilt.name)
    gear, _ = reworked(build, emptied, item.name)
    loose = Item(key=crystal.entry.id, name=crystal.name, price=worth, mods=crystal.mods)
    return stacks.put(gear, loose)[0]


def with_mods(build: Build, attached: Attached, mods: tuple[Mod, ...]) -> tuple[Gear, Item]:
    if len(mods) > MAX_MODS:
        raise BadInput(f"An attachment remembers at most {MAX_MODS} mods. Erase one first.")
    return reworked(build, attached.with_mods(mods))


def without_last(attached: Attached, option: str, *, failed: bool) -> tuple[Mod, ...]:
    """Its mods, less the latest try at an option that turned out this way."""
    mods = attached.mods
    for place in reversed(range(len(mods))):
        if (mods[place].option, mods[place].failed) == (option, failed):
            return (*mods[:place], *mods[place + 1 :])
    raise BadInput(f"{attached.name} has no such mod to erase.")


def tinker(build: Build, item: Item, talent: Talent, *, on: bool) -> Gear:
    """Give an item a talent's hard points, or take them away."""
    fitting = next((one for one in item.fittings if one.key == talent.id), None)
    if on == (fitting is not None):
        return build.gear
    if fitting:
        return reworked(build, _without(item, fitting))[0]
    return _with_fitting(build, item, Fitting(key=talent.id, name=talent.name))[0]


def changed(gear: Gear, item: Item, **fields: bool | int | str) -> Gear:
    """The list with something set on a whole stack, such as whether one of it is installed."""
    stack = stacks.find(gear, item.name, "It")
    return stacks.swap(gear, stack, stack.but(**fields))
