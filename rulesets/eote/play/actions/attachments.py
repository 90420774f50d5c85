"""Fitting attachments, taking them off, and recording mods that were not rolled for here.

With `ship`, it is the gear of the ship with that id, and the character pays.
"""

from random import Random

from rulesets.core import BadInput, Build, Entry, Item
from rulesets.core.actions import ActionRegistry
from rulesets.core.build import MAX_AMOUNT, Mod
from rulesets.core.gear import stacks
from rulesets.core.gear.catalogue import listed_item
from rulesets.core.gear.pieces import Piece, listed_entry
from rulesets.core.overruling import Breach
from rulesets.core.play import Params
from rulesets.core.text import counted
from rulesets.eote.gear import limits, prices, work
from rulesets.eote.gear.attached import RUINED, Attached, attached_to, tinkered_by
from rulesets.eote.gear.wording import described
from rulesets.eote.models.attachments import Attachment
from rulesets.eote.play import mod_checks
from rulesets.eote.play.in_play import InPlay, with_in_play
from rulesets.eote.ships.traits import (
    chosen_zone,
    fitted_attachments,
    model_of,
    model_piece,
    zones_of,
)

ACTIONS = ActionRegistry()
BY_HAND = "Changed gear numbers"
REFIT = Breach("No refits in a fight", "Angle the deflector shields instead.")


@ACTIONS.action("attachment-fit", party=True)
@with_in_play
def fit(in_play: InPlay, params: Params, dice: Random) -> None:
    """Fit the loose item `attachment`, or buy the `ware` and fit it.

    It goes on the `item` or, with none, on the ship whose gear this is.
    """
    ship = params.text("ship")
    build = mod_checks.holder(in_play, ship)
    gear = build.gear
    if params.text("attachment"):
        loose = stacks.find(gear, params.text("attachment"), build.name)
        price = 0
    else:
        if not params.text("ware"):
            raise BadInput("Choose an attachment first.")
        bought = listed_item(build.rules, params.text("ware"))
        gear, loose = stacks.put(gear, bought)
        price = bought.price
    entry = listed_entry(build.rules, loose)
    if not isinstance(entry, Attachment):
        raise BadInput(f"{loose.name} is no attachment.")
    host = _host(build, params.text("item"))
    _require_a_place(build, host, entry)
    in_play.scene.overruling.refuse_any(limits.fitting_breaches(build, host, entry))
    if entry.fits == "vehicle":
        silhouette = model_of(build).silhouette
        price += prices.still_owed(entry, loose, silhouette)
        aboard = prices.paid_up(entry, loose, silhouette).but(equipped=True)
        gear, _ = work.reworked(build.but(gear=gear), aboard)
        name = build.name
    else:
        gear, item = work.fit(build.but(gear=gear), host.item, loose)
        name = item.name
    in_play.change_gear(gear, ship)
    in_play.say(f"Fitted {stacks.unnumbered(loose).name} to {name}.")
    _pay(in_play, params, price)


def _host(build: Build, name: str) -> Piece[Entry]:
    if build.kind == "ship" and not name:
        return model_piece(build)
    return work.piece_named(build, name)


def _require_a_place(build: Build, host: Piece[Entry], entry: Attachment) -> None:
    """These are no rules to overrule, since the attachment could do nothing there."""
    if entry.fits != limits.host_kind(host):
        raise BadInput(limits.why_unsuited(build, host, entry))
    if any(one.entry.key == entry.key for one in limits.attachments_of(build, host)):
        raise BadInput(f"{host.item.name} already has {entry.name}.")


def _pay(in_play: InPlay, params: Params, usual: int) -> None:
    if price := params.number("price", 0, MAX_AMOUNT, usual):
        in_play.pay(price)
        in_play.say(f"Paid {counted(price, 'credit')}.")


@ACTIONS.action("attachment-remove", party=True)
@with_in_play
def remove(in_play: InPlay, params: Params, dice: Random) -> None:
    """Take the `attachment` with this id off an `item`. A ship's is itself the item."""
    ship = params.text("ship")
    build = mod_checks.holder(in_play, ship)
    piece = work.piece_named(build, params.text("item"))
    item = piece.item
    key = params.text("attachment")
    if isinstance(piece.entry, Attachment):
        _fitted_to_ship(build, item)
        in_play.change_gear(work.changed(build.gear, item, equipped=False), ship)
        in_play.say(f"Took {item.name} out of {build.name}, and put it in the hold.")
        return
    talents = [talent.id for talent in tinkered_by(build.content, item)]
    fitting = next((one for one in item.fittings if one.key == key and key not in talents), None)
    built_in = [one for one in attached_to(build.content, piece) if one.is_built_in]
    if fitting:
        in_play.change_gear(work.take_off(build, item, fitting), ship)
        in_play.say(f"Took {fitting.name} off {item.name}.")
    elif built_in and built_in[0].entry.id == key:
        in_play.change_gear(work.take_crystal_out(build, piece, built_in[0]), ship)
        in_play.say(f"Took {built_in[0].name} out of {item.name}, which leaves its hilt.")
    else:
        raise BadInput(f"{item.name} no longer has that attachment.")


def _fitted_to_ship(build: Build, item: Item) -> Attached:
    for attached in fitted_attachments(build):
        if attached.item.name == item.name:
            return attached
    raise BadInput(f"{item.name} is not fitted.")


@ACTIONS.action("attachment-zone", party=True)
@with_in_play
def choose_zone(in_play: InPlay, params: Params, dice: Random) -> None:
    """Say which `zone` a ship's attachment defends."""
    ship = params.text("ship")
    build = mod_checks.holder(in_play, ship)
    item = _fitted_to_ship(build, work.piece_named(build, params.text("item")).item).item
    zone = params.choice("zone", zones_of(model_of(build)))
    if zone == chosen_zone(item):
        raise BadInput(f"{item.name} already defends the {zone} zone.")
    if in_play.scene.fight_round:
        in_play.scene.refuse(*REFIT)
    in_play.change_gear(work.changed(build.gear, item, uses=zone), ship)
    in_play.say(f"{item.name} now defends the {zone} zone of {build.name}.")


@ACTIONS.action("mod-record", party=True)
@with_in_play
def record_mod(in_play: InPlay, params: Params, dice: Random) -> None:
    """Write down how an `option` went, with no roll here, or `erase` what was written.

    Where the GM approves changed numbers, a player needs leave for all but a failure or a ruin.
    """
    ship = params.text("ship")
    build = mod_checks.holder(in_play, ship)
    attached = work.attachment_named(build, params.text("item"), params.text("attachment"))
    way = params.choice("way", ("installed", "failed", "ruined", "erase", "mended"))
    if way in ("ruined", "mended"):
        mods, said = _with_ruin(attached, is_ruined=way == "ruined")
    elif way == "erase":
        mods, said = _erased(build, attached, params.text("option"))
    else:
        option = mod_checks.option_of(attached, params.text("option"))
        if attached.is_ruined or not attached.left(option):
            raise BadInput(f"{attached.name} has no more of that mod to try.")
        price = params.number("price", 0, MAX_AMOUNT, 0)
        mods = (*attached.mods, Mod(option=option.id, failed=way == "failed", price=price))
        how = "is installed on" if way == "installed" else "has failed on"
        said = f"“{described(build.content, option)}” {how} {attached.name}"
    if ship or attached.name != attached.item.name:
        said += f" ({build.name if ship else attached.item.name})"
    if in_play.scene.numbers_wait and way not in ("failed", "ruined"):
        in_play.scene.refuse(BY_HAND, f"The GM approves these. To record with no roll: {said}.")
    in_play.change_gear(work.with_mods(build, attached, mods)[0], ship)
    in_play.say(f"Recorded by hand, with no roll: {said}.")
    in_play.for_history = True
    if way in ("installed", "failed", "ruined"):
        _pay(in_play, params, 0)


def _with_ruin(attached: Attached, *, is_ruined: bool) -> tuple[tuple[Mod, ...], str]:
    if attached.is_ruined == is_ruined:
        raise BadInput(f"{attached.name} is {'ruined already' if is_ruined else 'not ruined'}.")
    if is_ruined:
        return (*attached.mods, RUINED), f"{attached.name} is ruined"
    return tuple(mod for mod in attached.mods if mod != RUINED), f"{attached.name} works again"


def _erased(build: Build, attached: Attached, option: str) -> tuple[tuple[Mod, ...], str]:
    """The latest try at the option goes, however it went."""
    tries = [mod for mod in attached.mods if mod.option == option and mod != RUINED]
    is_failure = bool(tries and tries[-1].failed)
    mods = work.without_last(attached, option, failed=is_failure)
    names = {one.id: described(build.content, one) for one in attached.entry.options}
    what = "a failure at " if is_failure else ""
    return mods, f"erased {what}“{names.get(option, option)}” from {attached.name}"
