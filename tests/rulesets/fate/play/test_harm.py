import pytest

from rulesets.core import BadInput
from rulesets.fate import RULESET
from rulesets.fate.play.actions.extras import travel_time
from tests.rulesets.fate.scenes import CAPTAIN, GENERAL, JEDI, SPY, Seat


def test_a_hit_ticks_the_smallest_box_that_takes_it():
    seat = Seat(CAPTAIN)
    for _ in range(2):
        seat.do("hit", track="physical", shifts=2)
    assert (seat.sheet.stress, seat.sheet.hit) == ({"physical": (2, 3)}, None)


def test_a_bigger_hit_takes_one_box_and_then_consequences():
    seat = Seat(CAPTAIN)
    seat.do("hit", track="physical", shifts=5)
    seat.do("stress", track="physical", box=3, on=1)
    assert seat.panel("play")["hit"]["boxes"] == []
    seat.do("consequence", slot="extra:starship/mild", text="Dented")
    assert seat.sheet.hit.shifts == 2
    with pytest.raises(BadInput, match="earlier hit"):
        seat.do("hit", track="mental", shifts=1)
    seat.do("consequence", slot="self/mild", text="Winded")
    assert seat.sheet.hit is None
    assert RULESET.play.glance(seat.scene.build).health == "Mild consequence"


def test_a_page_that_still_shows_a_slot_as_free_does_not_write_over_it():
    seat = Seat(CAPTAIN)
    seat.do("consequence", slot="self/mild", text="Winded", was_free=1)
    with pytest.raises(BadInput, match="Winded"):
        seat.do("consequence", slot="self/mild", text="Bruised", was_free=1)


def test_a_consequences_free_invoke_is_the_oppositions():
    seat = Seat(CAPTAIN)
    seat.do("consequence", slot="self/mild", text="Winded")
    seat.do("consequence", slot="self/mild", text="Catching breath", recovering=1)
    assert seat.sheet.invokes == {"Catching breath": 1}
    seat.do("roll")
    with pytest.raises(BadInput, match="no free invoke"):
        seat.do("invoke", aspect="Catching breath", free=1)


def test_a_ships_guns_bypass_a_persons_stress():
    seat = Seat(CAPTAIN)
    seat.do("hit", track="physical", shifts=1, guns=1)
    assert (seat.sheet.stress, seat.panel("play")["hit"]["boxes"]) == ({}, [])
    seat.do("taken-out", owner="self", on=1)
    assert (seat.sheet.hit, RULESET.play.glance(seat.scene.build).tone) == (None, "down")


def test_superb_physique_and_a_ship_that_holds_together_add_mild_consequences():
    seat = Seat(CAPTAIN | {"skill:physique": 5, "stunt:shell-hold-together": 1})
    for card in (seat.panel("play")["own"], seat.panel("extras")["cards"][0]):
        assert [slot.absorbs for slot, _ in card["slots"]] == [2, 2, 4, 6, 8]
    seat.do("hit", track="mental", shifts=9)
    seat.do("consequence", slot="self/mild-physical", text="Bruised")
    assert seat.sheet.hit.shifts == 9


def test_ending_a_scene_clears_all_stress_but_the_dark_sides():
    seat = Seat(CAPTAIN | JEDI)
    for track in ("physical", "mental", "extra:starship", "extra:force"):
        seat.do("hit", track=track, shifts=1)
    seat.do("consequence", slot="self/mild", text="Winded")
    seat.do("add-aspect", text="Smoke")
    seat.do("add-aspect", text="A pardon", kind="lasting")
    seat.do("end-scene")
    assert seat.sheet.stress == {"extra:force": (1,)}
    assert seat.sheet.invokes == {"Winded": 1, "A pardon": 1}
    seat.do("reflect")
    assert seat.sheet.stress == {}


@pytest.mark.parametrize(("before", "after"), [(0, 3), (5, 5)])
def test_a_new_session_raises_fate_points_to_refresh(before, after):
    seat = Seat(CAPTAIN)
    seat.do("fate-points", to=before)
    seat.do("new-session")
    assert seat.sheet.fate_points == after


def test_a_backup_base_is_a_second_track_until_it_is_promoted_or_found():
    seat = Seat(SPY | {"stunt:backup-base": 1})
    seat.do("hit", track="extra:spies", shifts=3)
    seat.do("hit", track="extra:spies", shifts=3)
    seat.do("stress", track="extra:spies/backup", box=3, on=1)
    assert seat.sheet.hit is None
    seat.do("stress", track="extra:spies/backup", box=1, on=1)
    seat.do("backup", event="promoted")
    assert seat.sheet.stress == {"extra:spies": (1, 3)}
    assert len(seat.panel("extras")["cards"][0]["tracks"]) == 1


def test_a_new_backup_base_takes_a_great_roll():
    seat = Seat(SPY | {"stunt:backup-base": 1})
    seat.do("backup", event="found")
    seat.do("found-backup", skill="extra-skill:spies/network", real="0")
    assert seat.sheet.network.backup_lost
    seat.do("invoke", aspect="Knows a guy")
    assert not seat.sheet.network.backup_lost


def test_a_police_state_purges_one_consequence_and_suffers_for_a_session_more():
    seat = Seat(SPY | {"stunt:police-state": 1})
    for slot in ("extra:spies/severe", "extra:spies/mild"):
        seat.do("consequence", slot=slot, text=f"A mole in {slot}")
    seat.do("purge", slot="extra:spies/severe")
    assert list(seat.sheet.consequences) == ["extra:spies/mild"]
    seat.do("new-session")
    with pytest.raises(BadInput, match="Demoralized"):
        seat.do("purge", slot="extra:spies/mild")
    seat.do("new-session")
    assert seat.sheet.network.purge == ""


@pytest.mark.parametrize(
    ("distance", "speed", "time"), [(6, 2, "3 days"), (7, 2, "3 days 12 hours"), (1, 5, "5 hours")]
)
def test_a_ship_covers_its_speed_in_a_day(distance, speed, time):
    assert travel_time(distance, speed) == time


@pytest.mark.parametrize(("speed", "lightspeed"), [(0, 1), (2, 0)])
def test_a_journey_needs_speed_and_lightspeed(speed, lightspeed):
    seat = Seat(CAPTAIN | {"extra-skill:starship/speed": speed})
    seat.do("ship", distance=4, lightspeed=lightspeed)
    assert seat.panel("extras")["cards"][0]["journey"][0] == ""


def test_every_extra_has_a_card_within_four_tabs():
    seat = Seat(CAPTAIN | JEDI | GENERAL | SPY)
    seat.do("name-extra", extra="extra:spies", name="The Night Post")
    tabs = [tab.key for tab in RULESET.play.tabs(seat.scene.build)]
    assert tabs == ["play", "skills", "force", "battle"]
    cards = [
        *seat.panel("play")["cards"],
        seat.panel("force")["card"],
        seat.panel("battle")["card"],
    ]
    assert [card["name"] for card in cards] == ["Starship", "The Night Post", "The Force", "Army"]
