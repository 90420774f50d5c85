"""The table's moves that draw on what a GM has prepared. `encounter.move` runs them."""

from collections.abc import Callable
from random import Random
from uuid import UUID

from characters.access import CampaignAccess
from characters.queries.library import Library
from rulesets.core import BadInput, enemies, saved_encounters, turn_order
from rulesets.core.encounter import Fight
from rulesets.core.play import Params


def add_adversary(
    campaign_access: CampaignAccess, fight: Fight, params: Params, dice: Random
) -> None:
    if not params.text("adversary"):
        raise BadInput("Choose an adversary to add.")
    foe = Library(campaign_access).find(params.text("adversary"))
    copies = params.number("copies", 1, enemies.MAX_FOES, 1)
    enemies.enlist(fight, foe, copies, hidden=params.flag("hidden"))
    turn_order.place_newcomers(fight, dice)


def start_saved(
    campaign_access: CampaignAccess, fight: Fight, params: Params, dice: Random
) -> None:
    """`joining` says that the page showed a fight under way, and so offered reinforcements."""
    try:
        pk = UUID(params.text("encounter"))
    except ValueError:
        raise BadInput("Choose an encounter.") from None
    saved = campaign_access.campaign.saved_encounters.filter(pk=pk).first()
    if saved is None:
        raise BadInput("That encounter has been deleted.")
    if fight.encounter.round and not params.flag("joining"):
        raise BadInput(f"A fight is under way by now. You can send {saved.name} in to join it.")
    if params.flag("joining") and not fight.encounter.round:
        raise BadInput(f"That fight has ended. You can start {saved.name} as a new one.")
    saved_encounters.bring(fight, saved.name, saved.squads, dice)


MOVES: dict[str, Callable[[CampaignAccess, Fight, Params, Random], None]] = {
    "add-adversary": add_adversary,
    "start-saved": start_saved,
}
