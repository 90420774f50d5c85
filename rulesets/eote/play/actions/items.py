"""Other work on a character's own gear: implants, talents' improvements, and damage."""

from random import Random

from rulesets.core import BadInput
from rulesets.core.actions import ActionRegistry
from rulesets.core.play import Params
from rulesets.eote.gear import benefits, limits, rigging, wear, work
from rulesets.eote.gear.attached import tinkered_by
from rulesets.eote.gear.wording import described
from rulesets.eote.models.equipment import Armor, Equipment, Weapon
from rulesets.eote.models.talents import Talent
from rulesets.eote.play.in_play import InPlay, with_in_play

ACTIONS = ActionRegistry()


@ACTIONS.action("implant")
@with_in_play
def implant(in_play: InPlay, params: Params, dice: Random) -> None:
    """`install` or `remove` an `item`; or `disable` or `restore` all that are installed."""
    build = in_play.build
    is_down = in_play.state.implants_down
    way = params.choice("way", ("install", "remove", "disable", "restore"))
    if way in ("disable", "restore"):
        if is_down == (way == "disable") or not (is_down or benefits.implants(build)):
            raise BadInput(f"There are no cybernetics to {way}.")
        in_play.change(implants_down=not is_down)
        in_play.say("The cybernetics work again." if is_down else "The cybernetics are disabled.")
        return
    piece = work.piece_named(build, params.text("item"))
    item = piece.item
    if not (isinstance(piece.entry, Equipment) and piece.entry.cybernetic):
        raise BadInput(f"{item.name} is no cybernetic.")
    if item.equipped == (way == "install"):
        raise BadInput(
            f"{item.name} is {'installed already' if item.equipped else 'not installed'}."
        )
    if way == "install":
        in_play.scene.overruling.refuse_any(limits.implant_breaches(build))
    in_play.change_gear(work.changed(build.gear, item, equipped=way == "install"))
    in_play.say(f"Had {item.name} {'removed' if item.equipped else 'installed'}.")


@ACTIONS.action("item-rig")
@with_in_play
def rig(in_play: InPlay, params: Params, dice: Random) -> None:
    """`choice` is one of `rigging.choices`, or nothing to take the improvement away."""
    build = in_play.build
    piece = work.piece_named(build, params.text("item"))
    item = piece.item
    choice = params.text("choice", limit=350)
    if choice == item.uses:
        raise BadInput(f"That would leave {item.name} as it is.")
    said = f"{item.name} is no longer rigged."
    if choice:
        talent = rigging.talent_used(build.content, item.but(uses=choice))
        choices = rigging.choices(build.content, talent, piece.entry) if talent else {}
        if talent is None or choice not in choices or not limits.ranks_in(build, talent):
            raise BadInput(f"You have no talent that does that for {item.name}.")
        in_play.scene.overruling.refuse_any(limits.talent_breaches(build, talent, item))
        said = f"Used {talent.name} on {item.name}: {described(build.content, choices[choice])}."
    in_play.change_gear(work.changed(build.gear, item, uses=choice))
    in_play.say(said)


@ACTIONS.action("item-tinker")
@with_in_play
def tinker(in_play: InPlay, params: Params, dice: Random) -> None:
    """Add a `talent`'s hard points to an `item`, or with `off` take them away."""
    build = in_play.build
    piece = work.piece_named(build, params.text("item"))
    item = piece.item
    talents = {key: one for key, one in build.content.of(Talent).items() if one.hard_points}
    talent = talents[params.choice("talent", talents)]
    on = not params.flag("off")
    if on == (talent in tinkered_by(build.content, item)):
        raise BadInput(f"That would leave {item.name} as it is.")
    if on:
        if not isinstance(piece.entry, Weapon | Armor | Equipment):
            raise BadInput(f"{item.name} cannot have hard points.")
        if not limits.ranks_in(build, talent):
            raise BadInput(f"You do not have {talent.name}.")
        in_play.scene.overruling.refuse_any(limits.talent_breaches(build, talent, item))
        in_play.say(f"Used {talent.name} on {item.name}, for more hard points.")
    else:
        taken, total = limits.hard_points(build, piece)
        if taken > total - talent.hard_points:
            in_play.scene.refuse(limits.HARD_POINTS, "Take an attachment off first.")
        in_play.say(f"{item.name} loses the hard points from {talent.name}.")
    in_play.change_gear(work.tinker(build, item, talent, on=on))


@ACTIONS.action("item-damage")
@with_in_play
def set_damage(in_play: InPlay, params: Params, dice: Random) -> None:
    """Set the `level` of damage of one weapon, from 0 for none."""
    piece = work.piece_named(in_play.build, params.text("item"))
    item = piece.item
    if not isinstance(piece.entry, Weapon):
        raise BadInput("Only a weapon’s damage is tracked.")
    level = params.number("level", 0, wear.WORST)
    if level == wear.level_of(item):
        raise BadInput(f"That would leave {item.name} as it is.")
    in_play.change_gear(work.reworked(in_play.build, wear.at_level(item, level))[0])
    in_play.say(f"{item.name}: {wear.LEVELS[level].lower()}.")
