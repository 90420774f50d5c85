"""Things change hands once, in both histories, and can be moved back while they are there."""

import pytest
from django.core.exceptions import PermissionDenied

from characters import access
from characters.models import Campaign, Gear, LedgerLine, Notice, Stash, Transfer
from characters.operations import accounts, campaigns, characters, giving, play, transfers
from characters.operations.giving import Loot
from characters.queries.audit import audit
from characters.queries.fights import venue_of
from characters.queries.holders import stash_of
from rulesets.core import BadInput, Item
from rulesets.core.gear.moves import OUTSIDE, STASH
from rulesets.core.play import Params
from tests.world import World, build_of

MEDPAC = {"key": "gear:medpac", "name": "Medpac"}
VEST = {"key": "armour:blast-vest", "name": "Blast vest", "equipped": True}


class Party:
    """Rake has two medpacs, a vest and 500 credits. Kira has nothing."""

    def __init__(self):
        self.world = world = World()
        gear = [VEST, MEDPAC | {"quantity": 2}]
        self.rake = world.active(name="Rake", as_is=True, gear=gear, balances={"credits": 500})
        self.kira = world.active(name="Kira", as_is=True, owner=world.fellow)

    def venue(self, user):
        return venue_of(access.to_campaign(user, self.world.campaign.pk))

    def give(self, source, target, user=None, **what):
        user = user or getattr(source, "owner", None) or target.owner
        return giving.give(self.venue(user), id_of(source), id_of(target), **what)

    def undo(self, transfer, user=None):
        return transfers.undo(self.venue(user or transfer.actor), transfer.pk)

    def act(self, character, name, **fields):
        return play.act(self.world.access_to(character), name, Params(fields))


def id_of(holder):
    return str(getattr(holder, "pk", holder))


def has(character):
    build = build_of(character)
    return {item.name: item.quantity for item in build.gear}, build.balances["credits"]


@pytest.fixture
def party(db):
    yield Party()
    assert audit()[1] == []


def test_a_gift_is_in_both_histories_and_both_logs(party):
    party.give(party.rake, party.kira, item="Medpac", credits=120)
    assert has(party.rake) == ({"Blast vest": 1, "Medpac": 1}, 380)
    assert has(party.kira) == ({"Medpac": 1}, 120)
    said = "Rake gave 1 × Medpac and 120 credits to Kira."
    for character in (party.rake, party.kira):
        assert character.entries.latest("sequence").reason == said
        assert character.events.get().note == said


def test_a_repeat_with_the_same_key_moves_nothing_more(party):
    first = party.give(party.rake, party.kira, item="Medpac", key="tap")
    assert party.give(party.rake, party.kira, item="Medpac", key="tap") == first
    assert has(party.kira) == ({"Medpac": 1}, 0)


def test_nothing_moves_if_part_of_it_cannot(party):
    with pytest.raises(BadInput, match="Rake has only 500 credits to spare"):
        party.give(party.rake, party.kira, item="Medpac", credits=501)
    with pytest.raises(BadInput, match="only 2 × Medpac"):
        party.give(party.rake, party.kira, item="Medpac", quantity=3)
    assert has(party.kira) == ({}, 0)
    assert not Transfer.objects.exists()


def test_armour_arrives_unworn_and_an_undo_puts_it_back_on_in_its_place(party):
    before = build_of(party.rake).gear
    gift = party.give(party.rake, party.kira, item="Blast vest", credits=5)
    assert not build_of(party.kira).gear[0].equipped
    party.undo(gift)
    party.undo(gift)
    assert build_of(party.rake).gear == before
    assert (has(party.rake)[1], has(party.kira)) == (500, ({}, 0))
    assert Notice.objects.get(user=party.world.fellow).text.startswith("player undid this: Rake")


def test_an_undo_is_refused_once_the_thing_has_gone_on(party):
    gift = party.give(party.rake, party.kira, item="Medpac", credits=100)
    onward = party.give(party.kira, STASH, item="Medpac")
    with pytest.raises(BadInput, match="Kira no longer has 1 × Medpac"):
        party.undo(gift)
    party.undo(onward)
    party.act(party.kira, "credits", way="spend", amount="1")
    with pytest.raises(BadInput, match="Kira no longer has 100 credits"):
        party.undo(gift)
    assert has(party.kira) == ({"Medpac": 1}, 99)


def test_the_sheets_own_undo_moves_both_sides_back(party):
    party.give(party.rake, party.kira, item="Medpac", sheet=party.rake.pk)
    assert play.last_action(party.kira) is None
    play.undo_action(party.world.access_to(party.rake), play.last_action(party.rake).pk)
    assert has(party.kira) == ({}, 0)
    assert party.kira.events.get().undone_at


def test_a_purchase_cannot_be_undone_once_it_has_been_given_away(party):
    bought = party.act(party.rake, "gear-buy", ware="gear:comlink").event
    party.give(party.rake, party.kira, item="Comlink", user=party.world.gm)
    with pytest.raises(BadInput, match="changed this since"):
        play.undo_action(party.world.access_to(party.rake), bought.pk)


def test_only_whoever_moved_it_or_a_gm_may_undo_it(party):
    gift = party.give(party.rake, party.kira, item="Medpac")
    with pytest.raises(BadInput, match="Only whoever moved it"):
        party.undo(gift, party.world.fellow)
    assert party.undo(gift, party.world.gm).undone_at


def test_a_player_cannot_take_from_another_or_from_nowhere(party):
    with pytest.raises(PermissionDenied):
        party.give(party.rake, party.kira, item="Medpac", user=party.world.fellow)
    with pytest.raises(PermissionDenied):
        party.give(OUTSIDE, party.kira, credits=5)


@pytest.mark.parametrize("target", ["", "nobody", OUTSIDE])
def test_a_gift_to_nobody_is_refused(party, target):
    with pytest.raises(BadInput, match="Choose who"):
        party.give(party.rake, target, item="Medpac")


def test_a_gift_to_someone_elsewhere_or_out_of_play_is_refused(party):
    stranger = World().active()
    with pytest.raises(BadInput, match="no longer here"):
        party.give(party.rake, stranger, item="Medpac")
    characters.set_status(party.world.access_to(party.kira), "retired")
    with pytest.raises(BadInput, match="Kira is retired"):
        party.give(party.rake, party.kira, item="Medpac")


def test_what_the_dead_carried_can_be_passed_on(party):
    characters.set_status(party.world.access_to(party.rake), "dead")
    party.give(party.rake, party.kira, item="Medpac", quantity=2, credits=500)
    assert has(party.kira) == ({"Medpac": 2}, 500)


def test_the_stash_and_a_hold_keep_what_is_put_in_them(party):
    ship = party.world.ship()
    party.give(party.rake, STASH, item="Medpac", quantity=2, credits=300)
    party.give(STASH, party.kira, item="Medpac")
    party.give(STASH, ship, party.world.fellow, item="Medpac", credits=100)
    assert has(ship) == ({"Medpac": 1}, 100)
    stash = stash_of(party.world.campaign)
    assert (stash.gear, stash.credits) == ((), 200)


def test_selling_from_the_stash_pays_the_stash(party):
    party.give(party.rake, STASH, item="Medpac", quantity=2)
    sale = giving.sell_from_stash(party.venue(party.world.fellow), "Medpac", 2, 40)
    assert stash_of(party.world.campaign).credits == 80
    party.undo(sale)
    stash = stash_of(party.world.campaign)
    assert (stash.gear[0].quantity, stash.credits) == (2, 0)


def test_a_sum_is_split_to_the_last_credit(party):
    among = [id_of(party.rake), id_of(party.kira), STASH]
    giving.split(party.venue(party.world.gm), OUTSIDE, 1000, among)
    assert (has(party.rake)[1], has(party.kira)[1]) == (500 + 334, 333)
    assert stash_of(party.world.campaign).credits == 333


def test_loot_stacks_with_its_like_and_is_numbered_beside_its_namesake(party):
    items = [Item(**MEDPAC), Item(**MEDPAC, note="Out of date")]
    loot = giving.hand_out(party.venue(party.world.gm), [Loot(id_of(party.rake), items)])
    assert has(party.rake)[0] == {"Blast vest": 1, "Medpac": 3, "Medpac #2": 1}
    onward = party.give(party.rake, party.kira, item="Medpac #2")
    assert build_of(party.kira).gear == (items[1],)
    party.undo(onward)
    party.undo(loot)
    assert has(party.rake)[0] == {"Blast vest": 1, "Medpac": 2}


def test_someone_who_leaves_keeps_a_gift_and_the_record_stays_whole(party):
    gift = party.give(party.rake, party.kira, item="Medpac", credits=7)
    campaigns.remove_member(party.world.gm_access, party.world.fellow.pk)
    assert has(party.kira) == ({"Medpac": 1}, 7)
    with pytest.raises(BadInput, match="no longer here"):
        party.undo(gift, party.world.gm)


def test_a_pilot_with_no_campaign_uses_their_own_ships_hold(party):
    world = party.world
    ship = world.active({"ship:x-wing": 1}, kind="ship", parent=party.rake, as_is=True)
    campaigns.remove_member(world.gm_access, world.player.pk)
    venue = venue_of(world.access_to(party.rake))
    stowed = giving.give(venue, id_of(party.rake), id_of(ship), item="Medpac")
    assert has(ship) == ({"Medpac": 1}, 0)
    transfers.undo(venue, stowed.pk)
    assert has(ship) == ({}, 0)
    with pytest.raises(BadInput, match="Only a campaign has a stash"):
        giving.give(venue, id_of(party.rake), STASH, item="Medpac")


def copy_an_item(party):
    Gear.objects.filter(character=party.kira).update(quantity=2)


def lose_an_item(party):
    Gear.objects.filter(character=party.rake, name="Blast vest").delete()


def add_to_the_stash(party):
    Stash.objects.update(credits=51)


def empty_the_stash(party):
    Stash.objects.update(items=[])


def pay_only_one_side(party):
    LedgerLine.objects.filter(amount=-10).delete()


def undo_only_the_record(party):
    Transfer.objects.filter(has_stash=False).update(undone_at=Campaign.objects.get().created_at)


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (copy_an_item, "it has 2 × Medpac, but its record gives 1"),
        (lose_an_item, "it has 0 × Blast vest, but its record gives 1"),
        (add_to_the_stash, "the stash has 51 credits, but its record gives 50"),
        (empty_the_stash, "the stash has 0 × Medpac, but its record gives 1"),
        (pay_only_one_side, "is not what was moved"),
        (undo_only_the_record, "undone on one side only"),
    ],
)
def test_the_audit_finds_what_was_copied_or_lost(db, damage, fault):
    party = Party()
    party.give(party.rake, party.kira, item="Medpac", credits=10)
    party.give(party.rake, STASH, item="Medpac", credits=50)
    assert audit()[1] == []
    damage(party)
    assert fault in audit()[1][0]


def test_a_guest_who_has_used_a_hold_can_sign_in(party):
    world = party.world
    ship = world.active({"ship:x-wing": 1}, kind="ship", parent=party.rake, as_is=True)
    campaigns.remove_member(world.gm_access, world.player.pk)
    guest = accounts.create_guest()
    world.player.characters.update(owner=guest)
    venue = venue_of(access.to_character(guest, party.rake.pk))
    giving.give(venue, id_of(party.rake), id_of(ship), item="Medpac")
    accounts.absorb_guest(guest, world.outsider)
    assert Transfer.objects.get().actor == world.outsider
