from rulesets.core.paths import foundations


def test_each_foundation_comes_once_and_before_what_rests_on_it():
    needs = {"roof": {"left": 2, "right": 1}, "left": {"floor": 3}, "right": {"floor": 3}}
    path = foundations("roof", lambda trait: needs.get(trait, {}))
    assert list(path.items()) == [("floor", 3), ("left", 2), ("right", 1)]


def test_a_long_circle_of_requirements_ends():
    path = foundations("0", lambda trait: {str((int(trait) + 1) % 5000): 1})
    assert list(path) == [str(n) for n in range(4999, 0, -1)]
