import pytest

from rulesets.core import BadInput
from rulesets.fate import RULESET
from rulesets.fate.play.travel import travel_time
from tests.rulesets.fate.scenes import CAPTAIN, GENERAL, JEDI, SPY, FateDriver


def test_a_hit_ticks_the_smallest_box_that_takes_it():
    driver = FateDriver(CAPTAIN)
    for _ in range(2):
        driver.do("hit", track="physical", shifts=2)
    assert (driver.state.stress, driver.state.hit) == ({"physical": (2, 3)}, None)


def test_a_bigger_hit_takes_one_box_and_then_consequences():
    driver = FateDriver(CAPTAIN)
    driver.do("hit", track="physical", shifts=5)
    driver.do("stress", track="physical", box=3, on=1)
    assert [way.text for way in driver.panel("play").hits[0].ways] == ["a mild consequence"]
    driver.do("consequence", slot="extra:starship/mild", text="Dented")
    assert driver.state.hit.shifts == 2
    driver.do("consequence", slot="self/mild", text="Winded")
    assert driver.state.hit is None
    assert RULESET.play.glance(driver.build).health == "Mild consequence"


def test_waiting_dark_side_stress_shows_on_every_tab_and_outlasts_the_scene():
    driver = FateDriver(JEDI)
    driver.do("hit", track="extra:force", shifts=4)
    assert "4 shifts still to absorb" in driver.do("end-scene").note
    assert RULESET.play.glance(driver.build).health == "4 Dark Side stress to absorb"
    for tab in RULESET.play.tabs(driver.build):
        (hit,) = driver.panel(tab.key).hits
    driver.do("absorb", hit=hit.key, way=hit.ways[0].key, words="Short-tempered")
    assert (driver.state.stress, driver.state.hits) == ({"extra:force": (2,)}, ())
    assert RULESET.play.glance(driver.build).health == "Mild consequence"
    with pytest.raises(BadInput, match="no longer waiting"):
        driver.do("absorb", hit=hit.key, way=hit.ways[0].key, words="Short-tempered")


def test_a_hit_that_waits_on_the_ship_is_shown_and_blocks_no_other():
    driver = FateDriver(CAPTAIN)
    for track, shifts in (("extra:starship", 5), ("physical", 4), ("mental", 1)):
        driver.do("hit", track=track, shifts=shifts)
    waiting = [(hit.track.label, hit.shifts) for hit in driver.panel("play").hits]
    assert waiting == [("Ship stress", 5), ("Physical stress", 4)]
    driver.do("consequence", slot="self/moderate", text="Cracked ribs")
    assert [hit.track for hit in driver.state.hits] == ["extra:starship"]
    driver.do("drop-hit")
    assert (driver.state.hits, driver.state.stress) == ((), {"mental": (1,)})


@pytest.mark.parametrize("words", ["Burnt", "Never runs"])
def test_consequences_with_the_same_words_each_have_their_own_free_invoke(words):
    driver = FateDriver(CAPTAIN)
    for slot in ("self/mild", "self/moderate"):
        driver.do("consequence", slot=slot, text=words)
    mild = driver.panel("play").own.aspects[-2]
    driver.do("free-invokes", aspect=mild.key, by=-1)
    assert [aspect.free for aspect in driver.panel("play").own.aspects] == [0, 0, 0, 0, 0, 0, 1]


def test_a_consequence_stored_by_its_words_keeps_its_free_invokes():
    play = {"consequences": {"self/mild": {"text": "Winded"}}, "invokes": {"Winded": 2}}
    driver = FateDriver(CAPTAIN, play=play)
    driver.do("end-scene")
    driver.do("free-invokes", aspect="Winded", by=-1)
    assert driver.panel("play").own.aspects[-1].free == 1


def test_a_page_that_still_shows_a_slot_as_free_does_not_write_over_it():
    driver = FateDriver(CAPTAIN)
    driver.do("consequence", slot="self/mild", text="Winded", was_free=1)
    with pytest.raises(BadInput, match="Winded"):
        driver.do("consequence", slot="self/mild", text="Bruised", was_free=1)


def test_a_consequences_free_invoke_is_the_oppositions():
    driver = FateDriver(CAPTAIN)
    driver.do("consequence", slot="self/mild", text="Winded")
    driver.do("consequence", slot="self/mild", text="Catching breath", recovering=1)
    assert driver.state.consequences["self/mild"].free == 1
    driver.do("roll")
    with pytest.raises(BadInput, match="no free invoke"):
        driver.do("invoke", aspect="Catching breath", free=1)


def test_a_ships_guns_bypass_a_persons_stress():
    driver = FateDriver(CAPTAIN)
    driver.do("hit", track="physical", shifts=1, guns=1)
    assert (driver.state.stress, driver.state.hit.boxed) == ({}, True)
    driver.do("taken-out", owner="self", on=1)
    assert (driver.state.hit, RULESET.play.glance(driver.build).tone) == (None, "down")


def test_superb_physique_and_a_ship_that_holds_together_add_mild_consequences():
    driver = FateDriver(CAPTAIN | {"skill:physique": 5, "stunt:shell-hold-together": 1})
    for card in (driver.panel("play").own, driver.panel("extras").cards[0]):
        assert [slot.absorbs for slot in card.slots] == [2, 2, 4, 6, 8]
    driver.do("hit", track="mental", shifts=9)
    driver.do("consequence", slot="self/mild-physical", text="Bruised")
    assert driver.state.hit.shifts == 9


def test_ending_a_scene_clears_all_stress_but_the_dark_sides():
    driver = FateDriver(CAPTAIN | JEDI)
    for track in ("physical", "mental", "extra:starship", "extra:force"):
        driver.do("hit", track=track, shifts=1)
    driver.do("consequence", slot="self/mild", text="Winded")
    driver.do("add-aspect", text="Smoke")
    driver.do("add-aspect", text="A pardon", kind="lasting")
    driver.do("end-scene")
    assert driver.state.stress == {"extra:force": (1,)}
    assert driver.state.invokes == {"A pardon": 1}
    assert driver.state.consequences["self/mild"].free == 1
    driver.do("reflect")
    assert driver.state.stress == {}


@pytest.mark.parametrize(("before", "after"), [(0, 3), (5, 5)])
def test_a_new_session_raises_fate_points_to_refresh(before, after):
    driver = FateDriver(CAPTAIN)
    driver.do("fate-points", to=before)
    driver.do("new-session")
    assert driver.state.fate_points == after


def test_a_backup_base_is_a_second_track_until_it_is_promoted_or_found():
    driver = FateDriver(SPY | {"stunt:backup-base": 1})
    driver.do("hit", track="extra:spies", shifts=3)
    driver.do("hit", track="extra:spies", shifts=3)
    driver.do("stress", track="extra:spies/backup", box=3, on=1)
    assert driver.state.hit is None
    driver.do("stress", track="extra:spies/backup", box=1, on=1)
    driver.do("backup", event="promoted")
    assert driver.state.stress == {"extra:spies": (1, 3)}
    assert len(driver.panel("extras").cards[0].tracks) == 1


def test_a_new_backup_base_takes_a_great_roll():
    driver = FateDriver(SPY | {"stunt:backup-base": 1})
    driver.do("backup", event="found")
    driver.do("found-backup", skill="extra-skill:spies/network", real="0")
    assert driver.state.network.backup_lost
    driver.do("invoke", aspect="Knows a guy")
    assert not driver.state.network.backup_lost


def test_a_police_state_purges_one_consequence_and_suffers_for_a_session_more():
    driver = FateDriver(SPY | {"stunt:police-state": 1})
    for slot in ("extra:spies/severe", "extra:spies/mild"):
        driver.do("consequence", slot=slot, text=f"A mole in {slot}")
    driver.do("purge", slot="extra:spies/severe")
    assert list(driver.state.consequences) == ["extra:spies/mild"]
    driver.do("new-session")
    with pytest.raises(BadInput, match="Demoralized"):
        driver.do("purge", slot="extra:spies/mild")
    driver.do("new-session")
    assert driver.state.network.purge == ""


@pytest.mark.parametrize(
    ("distance", "speed", "time"), [(6, 2, "3 days"), (7, 2, "3 days 12 hours"), (1, 5, "5 hours")]
)
def test_a_ship_covers_its_speed_in_a_day(distance, speed, time):
    assert travel_time(distance, speed) == time


@pytest.mark.parametrize(("speed", "lightspeed"), [(0, 1), (2, 0)])
def test_a_journey_needs_speed_and_lightspeed(speed, lightspeed):
    driver = FateDriver(CAPTAIN | {"extra-skill:starship/speed": speed})
    driver.do("ship", distance=4, lightspeed=lightspeed)
    assert driver.panel("extras").cards[0].journey.time == ""


def test_every_extra_has_a_card_within_four_tabs():
    driver = FateDriver(CAPTAIN | JEDI | GENERAL | SPY)
    driver.do("name-extra", extra="extra:spies", name="The Night Post")
    tabs = [tab.key for tab in RULESET.play.tabs(driver.build)]
    assert tabs == ["play", "skills", "force", "battle"]
    cards = [
        *driver.panel("play").cards,
        driver.panel("force").card,
        driver.panel("battle").card,
    ]
    assert [card.name for card in cards] == ["Starship", "The Night Post", "The Force", "Army"]


def test_a_hit_that_waited_past_its_scene_leaves_its_consequence_but_no_box():
    driver = FateDriver(CAPTAIN)
    for shifts in (3, 4):
        driver.do("hit", track="physical", shifts=shifts)
    driver.do("end-scene")
    (hit,) = driver.panel("play").hits
    assert hit.ways[0].text == "box 2 and a mild consequence"
    driver.do("absorb", hit=hit.key, way=hit.ways[0].key, words="Winded")
    assert (driver.state.stress, list(driver.state.consequences)) == ({}, ["self/mild"])


def test_a_gm_can_allow_a_second_purge():
    driver = FateDriver(SPY | {"stunt:police-state": 1}, play={"network": {"purge": "Demoralized"}})
    driver.do("consequence", slot="extra:spies/mild", text="A mole")
    with driver.overruling("One purge at a time"):
        driver.do("purge", slot="extra:spies/mild")
    assert (driver.state.consequences, driver.state.network.purge) == ({}, "Ongoing Purge")


def test_a_second_scenes_end_frees_no_box_for_a_hit_from_the_first():
    driver = FateDriver(CAPTAIN)
    for shifts in (3, 4):
        driver.do("hit", track="physical", shifts=shifts)
    driver.do("end-scene")
    driver.do("hit", track="physical", shifts=2)
    driver.do("end-scene")
    (hit,) = driver.panel("play").hits
    assert hit.ways[0].text == "box 2 and a mild consequence"
