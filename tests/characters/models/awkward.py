"""Stored data with every case that hand-written SQL might get wrong."""

from characters.models import Character, User
from characters.operations import (
    approvals,
    campaigns,
    characters,
    editing,
    ledger,
    play,
    requests,
    undoing,
)
from characters.operations.character_rows import update
from rulesets.core.play import Params
from tests.world import World

JSON = {"text": "100% “quoted” \\ 'Ω' 🚀\t\n", "nothing": None, "list": [1, 2.5, {"deep": False}]}
FREIGHTER = {"ship:yt-1300": 1}


def columns(row):
    """Every column of a row with its type, since 1 equals True and text can look like an id."""
    values = [getattr(row, field.attname) for field in row._meta.concrete_fields]
    return [(type(value), value) for value in values]


def act(character_access, action, **fields):
    return play.act(character_access, action, Params(fields)).event


def awkward_world():
    """Two campaigns, with characters that are deleted, gone, retired, solo, drafts and ships."""
    world = World()
    _veteran(world)
    villain = world.active(kind="npc", unowned=True, name="Villain")
    world.active(FREIGHTER, kind="ship", unowned=True, parent=villain)
    world.ship()
    draft = world.draft(name="")
    editing.edit_draft(world.access_to(draft), [("story", JSON["text"])])
    update(draft, solo_play=JSON, former_names=[["Ω", "2020-01-01T00:00:00+00:00"]])
    characters.delete(world.access_to(world.active(name="Deleted")))
    characters.set_status(world.access_to(world.active(name="Retired")), "retired")
    characters.create(world.outsider, world.game)
    _leaver(world)

    # Here the first campaign's player is the GM. A second GM has left while a request waits.
    other = campaigns.create_campaign(world.player, "Elsewhere", world.game.rules())
    for user in (world.gm, world.outsider):
        campaigns.join(user, campaigns.invite(other))
    campaigns.set_role(other, world.outsider.pk, "gm")
    campaigns.remove_member(other, world.outsider.pk)
    first = world.campaign
    world.campaign = other.campaign
    requests.submit_draft(world.access_to(world.draft(owner=world.gm)))
    world.campaign = first
    first.shared_play = JSON
    first.save(update_fields=["shared_play"])
    return world


def _veteran(world):
    """It has gear, notes, a lost trait, requests in each state, undone entries and a ship."""
    tessa = world.active(name="Tessa", notes={"skill:blaster": "Left-handed"})
    world.award(tessa, cp=40, credits=90_000)
    gm = world.access_to(tessa, world.gm)
    ledger.grant(gm, {"skill:blaster": 0}, reason="Forgotten")
    undoing.undo(gm, world.buy(tessa, {"skill:con": "0D+1"}).sequence)
    approvals.decline(world.gm_access, world.ask(tessa, {"skill:search": "0D+1"}).pk, "No")
    world.ask(tessa, {"skill:dodge": "0D+1"})
    ship = world.active(FREIGHTER, kind="ship", parent=tessa)
    world.ask(ship, {"improvement:hull": 1}, payer=tessa)
    own = world.access_to(tessa)
    act(own, "gear-buy", ware="weapon:blaster-pistol")
    act(own, "gear-buy", ware="weapon:e-web")
    tessa.gear.filter(position=0).update(equipped=True, note=JSON["text"], quantity=3)
    tessa.gear.filter(position=1).update(equipped=False)
    # Only the loader reads these, so they need not be awards that the game has.
    for name in ("minor", "major", "minor", "undone"):
        entry = world.award(tessa, bonus=True, cp=1)
        tessa.entries.filter(pk=entry.pk).update(name=name)
    undoing.undo(gm, entry.sequence)
    waiver = world.award(tessa, bonus=True, cp=1)
    tessa.entries.filter(pk=waiver.pk).update(kind="waiver", name="over-cap skill:dodge")


def _leaver(world):
    """It leaves a stand-in behind, and goes solo with two ships."""
    pilot = world.active(name="Leaver", owner=world.fellow)
    for _ in range(2):
        world.active(FREIGHTER, kind="ship", owner=world.fellow, parent=pilot)
    act(world.access_to(pilot), "credits", way="gain", amount="5")
    campaigns.remove_member(world.gm_access, world.fellow.pk)


def everyone():
    return list(Character.objects.order_by("pk"))


def users():
    return list(User.objects.all())
