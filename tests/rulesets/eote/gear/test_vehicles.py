"""A ship's attachments, worked on by its crew, and the load in its hold."""

from dataclasses import replace
from random import Random

import pytest

from rulesets.core import Item
from rulesets.core.ledger import quote
from rulesets.core.overruling import RuleRefusal
from rulesets.core.printing import sheet_parts
from tests.rulesets.arena import Arena
from tests.rulesets.driver import params_of
from tests.rulesets.eote.gear.kit import brewed, item, owner, spent, working, workshop
from tests.rulesets.eote.scenes import EOTE, play_of, pool_of, ship, shown
from tests.rulesets.making import verdict

PLATE = "attachment:enhanced-carbon-durasteel-armor"
TURBINE = "attachment:high-output-ion-turbine"
SHIELDS = "attachment:reinforced-shield-generator"
ARRAY = "attachment:advanced-targeting-array"


def fitted(*keys, **play):
    return ship(**play).but(gear=tuple(item(key, equipped=True) for key in keys))


def test_a_crew_member_pays_the_price_times_silhouette_and_every_number_follows():
    party = workshop(ship=ship())
    party.do("attachment-fit", ship="ship", ware=PLATE)
    moth = party.builds["ship"]
    assert (spent(party), party.build.gear) == (2000 * 4, ())
    assert working(moth.values["derived:armor"].terms) == [
        ("YT-1300 Light Freighter", 3),
        ("Enhanced Carbon-Durasteel Armor", 1),
    ]
    printed = {figure.label: figure.shown for figure in sheet_parts(moth)["characteristics"]}
    assert (printed["Armour"], printed["Handling"]) == (4, "−2")
    party.do("station", station="pilot")
    assert party.pool(kind="skill", subject="piloting-space") == "yygppkk"
    arena = Arena(ship=moth, me=owner())
    arena.hit("ship", amount=6)
    assert play_of(arena, "ship").hull == 6 - 4


def test_one_from_the_shop_costs_the_rest_of_its_price_only_the_first_time_it_is_fitted():
    plate = item(PLATE, price=2000)
    party = workshop(ship=ship().but(gear=(plate,)))
    for _ in range(2):
        party.do("attachment-fit", ship="ship", attachment=plate.name)
        party.do("attachment-remove", ship="ship", item=plate.name)
    assert spent(party) == 2000 * 3
    assert shown(party.builds["ship"], "derived:armor") == 3


def test_paying_the_rest_for_one_of_two_plates_does_not_pay_for_the_other():
    plates = item(PLATE, price=2000, quantity=2)
    party = workshop(ship=ship().but(gear=(plates,)))
    for name in (plates.name, f"{plates.name} #2"):
        party.do("attachment-fit", ship="ship", attachment=name)
        party.do("attachment-remove", ship="ship", item=party.builds["ship"].gear[0].name)
    assert spent(party) == 2 * 2000 * 3


def test_shields_that_were_angled_go_with_a_generator_that_is_sold():
    party = workshop(ship=fitted(SHIELDS, angled={"fore": -2, "aft": 2}))
    assert [zone.defense.shown for zone in party.panel("ship").zones] == [0, 3]
    party.as_("ship").do("gear-drop", item="Reinforced Shield Generator", price=1000)
    assert [zone.defense.shown for zone in party.panel("ship").zones] == [1, 1]


def test_a_generator_is_not_moved_to_another_zone_for_free_in_a_fight():
    scene = replace(workshop(ship=fitted(SHIELDS)).scene, fight_round=1)
    fields = params_of({"ship": "ship", "item": "Reinforced Shield Generator", "zone": "aft"})
    with pytest.raises(RuleRefusal, match="No refits"):
        EOTE.play.actions.get("attachment-zone")(scene, fields, Random(0))


def test_a_vehicles_mods_cost_a_thousand_each_time_more_and_go_to_the_chosen_zone():
    party = workshop(ship=fitted(SHIELDS))
    name = "Reinforced Shield Generator"
    for _ in range(2):
        mod = {"item": name, "attachment": SHIELDS, "option": "zone"}
        party.do("roll", kind="mod", ship="ship", real="1s", **mod)
    party.do("attachment-zone", ship="ship", item=name, zone="aft")
    assert spent(party) == 1000 + 2000
    assert [zone.defense.shown for zone in party.panel("ship").zones] == [1, 1 + 3]


def test_attachments_and_added_weapons_share_the_hard_points():
    party = workshop(ship=fitted(PLATE, SHIELDS).with_ranks({"ship-weapon:auto-blaster": 1}))
    party.do("attachment-fit", ship="ship", ware=TURBINE)
    with pytest.raises(RuleRefusal, match="0 of 6 free"):
        party.do("attachment-fit", ship="ship", ware=ARRAY)
    more = quote(party.builds["ship"], {"ship-weapon:auto-blaster": 2})
    assert "out-of-range" in [problem.code for problem in more.problems]


def test_a_ship_slows_when_its_turbine_is_taken_out():
    party = workshop(ship=fitted(TURBINE, speed=4))
    assert [track.limit for track in party.panel("ship").tracks] == [22, 15 - 1]
    party.do("attachment-remove", ship="ship", item="High-Output Ion Turbine")
    assert party.state_of("ship")["speed"] == 3


def test_a_targeting_array_upgrades_the_ships_guns_and_not_a_gunner_on_foot():
    launcher = Item(name="Launcher", kind="weapon", own={"skill": "gunnery", "range": "long"})
    arena = Arena(ship=fitted(ARRAY), me=owner(launcher, play={"station": "gunner"}))
    assert pool_of(arena, "me", weapon="fire:gunnery:medium-laser-cannon") == "yygpp"
    assert pool_of(arena, "me", weapon="own~1") == "yggp"


def test_a_hold_counts_all_but_what_is_fitted_against_its_cargo():
    pod = brewed(
        "Pod", fits="vehicle", encumbrance=20, base_mods=[{"change": "cargo", "amount": 35}]
    )
    moth = verdict("eote", {"ship:yt-1300-light-freighter": 1}, kind="ship", homebrew=[pod]).build
    pods = Item(key="attachment:hb-pod", name="Pod", quantity=3, equipped=True)
    load = EOTE.gear.load(moth.but(gear=(pods, item("armor:laminate", quantity=2))))
    assert (load.carried, load.capacity) == (2 * 20 + 2 * 4, 165 + 35)
