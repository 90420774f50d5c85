from functools import partial

from characters import access
from characters.operations import giving
from characters.operations.encounter import move
from characters.operations.giving import Loot
from characters.queries.fights import venue_of
from rulesets.core import Item
from rulesets.core.gear.moves import STASH
from rulesets.core.play import Params
from tests.characters.views.roles import EDITORS, GM, MEMBERS, Route, campaign, character

Call = partial(Route, api=True)
PISTOL = Item(key="weapon:blaster-pistol", name="Blaster pistol", quantity=2)
NAMED = {"name": PISTOL.name}
FELLOW = frozenset({"fellow"})


def stocked(stage):
    """The stash has pistols and credits, and the party has a ship."""
    stage.hold = stage.ship()
    giving.hand_out(venue_of(stage.gm_access), [Loot(STASH, [PISTOL], 500)])
    return campaign(stage)


def taken(stage):
    """The owner has taken a pistol."""
    stocked(stage)
    venue = venue_of(access.to_campaign(stage.player, stage.campaign.pk))
    return giving.give(venue, STASH, str(stage.character.pk), item=PISTOL.name).pk


def of_campaign(stage):
    return [stage.campaign.pk, taken(stage)]


def fallen(stage):
    move(stage.gm_access, "add-foe", Params({"kind": "person"}))
    move(stage.gm_access, "edit-foe", Params({"foe": "1", "level": "5"}))
    return campaign(stage)


def for_the_hold(stage):
    return {"target": stage.hold.pk, "quantity": 1, "credits": 5}


def splitting(stage):
    return {"total": 9, "among": stage.character.pk, "odd": "first"}


def for_the_stash(**fields):
    return lambda stage: {"target": STASH} | fields


def with_credits(stage):
    stocked(stage)
    return character(stage)


ROUTES = [
    Route("campaign-stash", lambda s: of_campaign(s)[:1], get=MEMBERS),
    Route("stash-item", stocked, get=MEMBERS, post=MEMBERS, query=NAMED, data=for_the_hold),
    Route("stash-credits", stocked, get=MEMBERS, post=MEMBERS, data=for_the_hold),
    Route("stash-split", stocked, get=MEMBERS, post=MEMBERS, data=splitting),
    Route("stash-why", stocked, get=MEMBERS, query={"value": "stash:Damage:Blaster pistol"}),
    Route("stash-moves", stocked, get=MEMBERS),
    Route("undo-transfer", of_campaign, post=EDITORS, told_no=FELLOW),
    Route(
        "campaign-loot", campaign, get=GM, post=GM, data=for_the_stash(ware=PISTOL.key, quantity=1)
    ),
    Route(
        "loot-item",
        campaign,
        get=GM,
        post=GM,
        data=for_the_stash(name="Idol", do="save"),
        fills_form=True,
    ),
    Route("loot-fallen", fallen, get=GM, post=GM, data=for_the_stash(**{"credits:1": 5})),
    Route("loot-credits", campaign, get=GM, post=GM, data=splitting),
    Call(
        "api:transfers",
        with_credits,
        get=MEMBERS,
        post=EDITORS,
        data=lambda s: {"from": STASH, "credits": 5},
    ),
    Call("api:transfer-undo", lambda s: [s.character.pk, taken(s)], post=EDITORS),
    Call("api:campaign-transfers", stocked, get=MEMBERS),
    Call("api:campaign-transfer-undo", of_campaign, post=EDITORS),
    Call("api:stash", stocked, get=MEMBERS),
]
