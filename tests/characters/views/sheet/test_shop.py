"""The shop, in play and in the builder."""

import re

import pytest

from tests.characters.views.sheet.gear_party import PISTOL, TUNED, Party, Tab, has, words_of
from tests.world import World, build_of, client_for

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]
# 5D to 50 m with 25 shots, beside 4D to 120 m with 100.
HEAVY_BESIDE_PISTOL = "Beside your Blaster pistol: better damage; worse range and full load."


def shop(character, words):
    return Tab(character, part="shop", **{"find.gear": words})


def gear_step(draft, **query):
    return client_for(draft.owner).get(f"{draft.get_absolute_url()}build/gear/", query)


def test_a_ware_is_compared_with_the_best_of_its_purpose():
    assert HEAVY_BESIDE_PISTOL in shop(Party().rake, "heavy blaster pistol").words


def test_the_best_is_the_one_with_the_best_chief_number_even_if_that_is_its_own():
    words = shop(Party(TUNED).rake, "heavy blaster pistol").words
    assert "Beside your Old Faithful: worse damage." in words
    assert "Have 1" in words


def test_nothing_is_compared_with_itself_or_with_what_has_another_purpose():
    rake = Party().rake
    assert "Beside" not in shop(rake, "blast vest").words
    assert "Beside" not in shop(rake, "melee").words


def test_a_search_finds_a_group_and_offers_to_add_what_it_does_not_find():
    rake = Party().rake
    words = shop(rake, "armour").words
    assert "Blast helmet" in words
    assert "Hold-out blaster" not in words
    assert re.search(r'id="add-name" value="Sabacc deck"', shop(rake, "Sabacc deck").html)


def test_one_tap_buys_at_the_listed_price_and_what_is_too_dear_says_by_how_much():
    rake = Party().rake
    tab = shop(rake, "blaster")
    assert "750 cr 150 short" in tab.words
    assert not tab.button("Buy Heavy blaster pistol").enabled
    tab.press("Buy Hold-out blaster")
    assert "Bought 1 × Hold-out blaster for 275 credits." in tab.words
    assert "Hold-out blaster Have 1" in tab.words
    assert has(rake)[1] == 325


def test_a_ware_is_had_at_another_price_or_free():
    kira = Party().kira
    tab = Tab(kira, part="shop", ware="gear:medpac")
    assert tab.html.count('name="ware"') == 1
    assert tab.post("gear-buy", ware="gear:medpac").status_code == 422
    tab.post("gear-buy", ware="gear:medpac", price=100, quantity=2, free=1)
    tab.post("credits", way="gain", amount=50)
    tab.post("gear-buy", ware="gear:medpac", price=15, quantity=3)
    assert has(kira) == ({"Medpac": 5}, 5)


def test_a_wares_number_opens_its_working():
    assert "Hold-out blaster 3D" in shop(Party().rake, "hold-out").working("3D")


def test_the_builder_has_the_same_shop_and_searches_it_with_no_scripts():
    draft = World().draft(gear=[PISTOL | {"price": 500}])
    words = words_of(gear_step(draft, **{"find.gear": "heavy pistol"}).text)
    assert HEAVY_BESIDE_PISTOL in words
    assert "Hold-out blaster" not in words


def test_the_builder_says_what_is_left_short_of_a_price():
    world = World()
    purse = world.game.opening(build_of(world.draft()))["credits"]
    draft = world.draft(gear=[{"name": "Debt", "price": purse - 70}])
    words = words_of(gear_step(draft, **{"find.gear": "medpac"}).text)
    assert "30 more than you have left." in words


def test_the_builder_links_each_item_to_its_page_and_its_review_lists_the_marks():
    draft = World().draft(gear=[PISTOL, TUNED])
    step = gear_step(draft).text
    assert 'name="gear::Old Faithful"' in step
    assert "gear/item/?name=Old%20Faithful" in step
    assert "gear/item/?name=Blaster%20pistol" in step
    review = client_for(draft.owner).get(f"{draft.get_absolute_url()}build/review/").text
    assert "Old Faithful Changed from the book: Damage 5D → 5D+2" in words_of(review)
