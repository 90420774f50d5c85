"""The ways to absorb a hit, also once its scene has ended."""

from itertools import combinations
from random import Random

from rulesets.fate.play.absorbing import Box, Defender, Slot, ways
from tests.rulesets.fate.attacks.arenas import arena_of, choose, labels, officer, shot_at, state


def test_the_lightest_way_to_absorb_agrees_with_trying_every_one():
    random = Random(3)
    for _ in range(200):
        sizes = [size for size in (1, 2, 3, 4) if random.random() < 0.6]
        severities = [n for n in (2, 2, 4, 6, 8) if random.random() < 0.6]
        shifts = random.randint(1, 16)
        slots = [Slot(str(place), "", n) for place, n in enumerate(severities)]
        found = ways(Defender([Box(size) for size in sizes], slots), shifts)
        costs = [
            (sum(taken), box)
            for count in range(len(severities) + 1)
            for taken in combinations(severities, count)
            for box in (0, *sizes)
            if sum(taken) + box >= shifts
        ]
        offered = [(sum(way.severities), way.box_size) for way in found]
        assert offered[:1] == sorted(costs)[:1]
        assert set(offered) <= set(costs)


def waiting_after_the_scene(ticked):
    """A hit of 1 shift on Ansa still waits when the GM ends the scene."""
    arena = arena_of(play={"stress": {"physical": ticked}})
    foe = officer(arena)
    arena.move("start")
    shot_at(arena, foe, "-2", "0")
    arena.move("group", name="end-scene")
    return arena


def test_a_box_that_takes_a_hit_after_its_scene_has_ended_is_already_clear():
    arena = waiting_after_the_scene([1])
    verdict = choose(arena, "Box 2").verdict
    assert verdict == "A hit of 1 shift: box 2; the box cleared with its scene"
    assert state(arena).stress == {}
    arena.hit("ansa", shifts=1)
    choose(arena, "Box 1")
    assert state(arena).stress == {"physical": (1,)}


def test_waiting_for_the_scene_to_end_frees_no_box_and_the_consequence_stays():
    arena = waiting_after_the_scene([1, 2, 3])
    assert labels(arena) == ["A mild consequence", "Be taken out"]
    arena.answer(words="Scorched")
    assert state(arena).consequences["self/mild"].text == "Scorched"


def test_two_late_hits_cannot_share_a_box():
    arena = arena_of()
    first, second = arena.hit("ansa", shifts=3), arena.hit("ansa", shifts=3)
    arena.do("ansa", "end-scene")
    arena.last = first
    choose(arena, "Box 3")
    arena.last = second
    assert labels(arena)[0] == "Box 1 and a mild consequence"


def test_a_hit_that_waits_through_two_scenes_has_the_boxes_of_its_own():
    arena = waiting_after_the_scene([1])
    arena.do("ansa", "stress", track="physical", box=2, on=1)
    arena.do("ansa", "end-scene")
    choose(arena, "Box 2")
    assert state(arena).ended_scenes[:2] == [{"physical": (2,)}, {"physical": (1, 2)}]


def test_a_hit_from_a_scene_too_old_to_remember_gets_no_box():
    arena = waiting_after_the_scene([])
    for _ in range(10):
        arena.do("ansa", "end-scene")
    assert labels(arena) == ["A mild consequence", "Be taken out"]
