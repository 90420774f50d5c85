"""The party's stash, as its members use it."""

import pytest

from characters.models import Notice
from characters.operations import giving
from characters.operations.giving import Loot
from rulesets.core import Item
from rulesets.core.gear.moves import OUTSIDE, STASH
from tests.characters.views.stash.crew import MEDPAC, Crew, id_of, said
from tests.world import client_for

TUNED = Item(key="weapon:heavy-blaster-pistol", name="Old faithful", own={"damage": "5D+1"})
POLL = {"HX-Request": "true"}


def take(crew, user, character, name="Medpac", quantity=1):
    path = crew.address("stash-item", name=name)
    return crew.post(user, path, target=character, quantity=quantity)


def test_an_item_is_listed_with_its_figures_and_its_mark(crew):
    crew.stock(STASH, TUNED, credits=1250)
    page = crew.read(crew.player)
    assert "Credits in the stash 1,250" in page
    assert "Old faithful Take Damage 5D+1" in page
    assert "Changed from the book: Damage 5D → 5D+1" in page
    assert "listed as 5D" in crew.read(crew.player, "stash-why", value="stash:Damage:Old faithful")
    assert "1 item and 1,250 credits" in crew.read(crew.player, "campaign")


def test_whoever_loses_the_last_medpac_is_told_who_took_it(crew):
    crew.stock(STASH, MEDPAC)
    took = "Brin took 1 × Medpac from the party’s stash."
    assert said(take(crew, crew.fellow, crew.brin)) == [took]
    assert said(take(crew, crew.player, crew.ansa)) == [
        f"The party’s stash has no Medpac left. The last to take any was fellow: {took}"
    ]
    assert (crew.has(crew.ansa), crew.has(crew.brin)) == (({}, 0), ({"Medpac": 1}, 0))


def test_taking_too_many_keeps_the_form_and_moves_nothing(crew):
    crew.stock(STASH, MEDPAC.but(quantity=2))
    form = take(crew, crew.player, crew.ansa, quantity=3).context["take"]
    assert form.errors == {"quantity": ["The party’s stash has only 2 × Medpac."]}
    assert form["quantity"].value() == "3"
    assert take(crew, crew.player, crew.ansa, quantity=-1).context["take"].errors
    assert crew.has() == ({"Medpac": 2}, 0)


def test_a_player_takes_for_their_own_character_or_a_hold_and_for_nobody_else(crew):
    ship = crew.ship()
    crew.stock(STASH, MEDPAC.but(quantity=2), credits=50)
    assert "target" in take(crew, crew.player, crew.brin).context["take"].errors
    take(crew, crew.player, ship)
    crew.post(crew.player, crew.address("stash-credits"), target=ship, credits="20")
    assert (crew.has(ship), crew.has()) == (({"Medpac": 1}, 20), ({"Medpac": 1}, 30))
    assert "Credits 20 Medpac" in crew.read(crew.fellow).partition("Holds")[2]


def test_selling_needs_a_price_and_throwing_away_ignores_one(crew):
    crew.stock(STASH, MEDPAC.but(quantity=3))
    path = crew.address("stash-item", name="Medpac")
    unpriced = crew.post(crew.player, path, do="sell", **{"sale-quantity": 2})
    assert list(unpriced.context["sale"].errors) == ["price"]
    sold = crew.post(crew.player, path, do="sell", **{"sale-quantity": 2, "sale-price": "1,040"})
    assert said(sold) == ["Sold 2 × Medpac from the party’s stash for 2,080 credits."]
    thrown = crew.post(crew.player, path, do="drop", **{"sale-quantity": 1, "sale-price": 9})
    assert said(thrown) == ["Threw away 1 × Medpac from the party’s stash."]
    assert crew.has() == ({}, 2080)


@pytest.mark.parametrize(
    ("odd", "left", "whom"),
    [("first", (51, 50, 0), "Ansa"), ("stash", (50, 50, 1), "the party’s stash")],
)
def test_the_stashs_credits_are_split_to_the_last_one(crew, odd, left, whom):
    crew.stock(credits=101)
    among = [id_of(crew.ansa), id_of(crew.brin)]
    reply = crew.post(crew.fellow, crew.address("stash-split"), total=101, among=among, odd=odd)
    assert said(reply)[0].endswith(f"101 credits split 2 ways, with the odd one to {whom}.")
    assert tuple(crew.has(one)[1] for one in (crew.ansa, crew.brin, STASH)) == left


def test_a_split_of_too_much_is_told_what_the_stash_really_has(crew):
    crew.stock(credits=100)
    among = [id_of(crew.ansa), id_of(crew.brin)]
    reply = crew.post(crew.player, crew.address("stash-split"), total=150, among=among, odd="first")
    assert reply.context["form"].non_field_errors() == ["The party’s stash has only 100 credits."]
    assert crew.has() == ({}, 100)


def test_an_open_page_hears_nothing_until_someone_moves_something(crew):
    crew.stock(STASH, MEDPAC)
    client = client_for(crew.player)
    stamp = client.get(crew.address("campaign-stash")).context["stamp"]
    poll = crew.address("campaign-stash", seen=stamp)
    assert client.get(poll, headers=POLL).status_code == 204
    take(crew, crew.fellow, crew.brin)
    fresh = client.get(poll, headers=POLL).text
    assert "Brin took 1 × Medpac" in fresh and "No items are in the stash" in fresh


def test_undo_is_offered_to_whoever_moved_it_and_a_second_one_says_so(crew):
    crew.stock(STASH, MEDPAC)
    take(crew, crew.player, crew.ansa)
    undo = crew.address("undo-transfer", crew.latest.pk)
    offered = [
        undo in client_for(user).get(crew.address("campaign-stash")).text
        for user in (crew.player, crew.fellow, crew.gm)
    ]
    assert offered == [True, False, True]
    assert said(crew.post(crew.fellow, undo)) == ["Only whoever moved it, or a GM, can undo that."]
    assert said(crew.post(crew.player, undo))[0].startswith("Undone: Ansa took 1 × Medpac")
    assert "already undone" in said(crew.post(crew.gm, undo))[0]
    assert (crew.has(), crew.has(crew.ansa)) == (({"Medpac": 1}, 0), ({}, 0))


def test_a_seller_is_told_when_a_gm_undoes_the_sale(crew):
    crew.stock(STASH, MEDPAC)
    sale = giving.sell_from_stash(crew.venue(crew.player), "Medpac", 1, 900)
    crew.post(crew.gm, crew.address("undo-transfer", sale.pk))
    assert Notice.objects.get(user=crew.player).text == f"gm undid this: {sale.note}"


def test_players_see_nothing_that_involves_only_npcs_and_hidden_ships(crew):
    greedo = crew.npc("Greedo")
    ship = crew.ship()
    crew.hide(ship)
    crew.stock(greedo, Item(name="Secret plans"))
    secret = crew.give(crew.gm, greedo, ship, item="Secret plans")
    mixed = [Loot(id_of(one), [Item(name=f"Token of {one}")]) for one in (greedo, crew.ansa)]
    giving.hand_out(crew.venue(), mixed)
    for route in ("campaign-stash", "stash-moves", "campaign-timeline", "campaign"):
        page = crew.read(crew.player, route)
        assert "Ansa gained 1 × Token of Ansa." in page
        assert not any(word in page for word in ("Greedo", "Secret plans", str(ship)))
    assert "Secret plans" in crew.read(crew.gm)
    assert crew.post(crew.player, crew.address("undo-transfer", secret.pk)).status_code == 404


def test_a_private_sheets_share_is_kept_from_the_others_unless_it_comes_from_the_stash(crew):
    crew.hide(crew.brin)
    giving.split(crew.venue(), OUTSIDE, 90, [id_of(crew.ansa), id_of(crew.brin), STASH])
    assert "Brin" not in crew.read(crew.player)
    assert "The party’s stash gained 30 credits. Ansa gained 30 credits." in crew.read(crew.player)
    crew.give(crew.fellow, STASH, crew.brin, credits=5)
    assert "Brin took 5 credits" in crew.read(crew.player)


@pytest.mark.parametrize("game", ["ush", "fate"])
def test_a_game_without_credits_has_a_stash_of_items_alone(db, game):
    crew = Crew(game)
    crew.stock(STASH, Item(name="Rope & 50% hook?"))
    for route, query in (("campaign-stash", {}), ("stash-item", {"name": "Rope & 50% hook?"})):
        page = crew.read(crew.player, route, **query)
        assert "Rope & 50% hook?" in page and "redits" not in page and "Sell" not in page
    for route in ("stash-split", "stash-credits", "loot-credits"):
        assert client_for(crew.gm).get(crew.address(route)).status_code == 404
    take(crew, crew.player, crew.ansa, "Rope & 50% hook?")
    assert crew.has(crew.ansa)[0] == {"Rope & 50% hook?": 1}
    assert "Hand out" in crew.read(crew.gm, "campaign-loot")


def test_deleting_a_campaign_warns_of_what_is_in_the_stash(crew):
    assert "stash" not in crew.read(crew.gm, "delete-campaign")
    crew.stock(credits=1)
    assert "the party’s stash is erased too" in crew.read(crew.gm, "delete-campaign")
