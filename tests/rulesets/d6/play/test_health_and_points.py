import pytest

from rulesets.core import BadInput
from rulesets.d6.play import PLAY
from rulesets.d6.play.state import state_of
from tests.rulesets.d6.scenes import Table, person


def hurt(wound, **rest):
    return Table(person(play={"wound": wound}, **rest))


@pytest.mark.parametrize(
    ("margins", "result"),
    [
        ((-1, -9), "Unharmed"),
        ((0, 3), "Stunned"),
        ((4, 8), "Wounded"),
        ((9, 12), "Incapacitated"),
        ((13, 15), "Mortally wounded"),
        ((16, 40), "Dead"),
    ],
)
def test_damage_over_the_strength_roll_sets_the_injury(margins, result):
    for margin in margins:
        table = hurt("healthy")
        table.do("resist", damage=10 + margin, real=10)
        assert table.check.verdict == result
        assert PLAY.glance(table.build).health == result.replace("Unharmed", "Healthy")


@pytest.mark.parametrize(
    ("held", "margin", "after"),
    [
        ("wounded", 4, "wounded-twice"),
        ("wounded", 9, "incapacitated"),
        ("wounded-twice", 4, "incapacitated"),
        ("incapacitated", 4, "mortally-wounded"),
        ("mortally-wounded", 4, "mortally-wounded"),
        ("mortally-wounded", 9, "dead"),
        ("dead", 4, "dead"),
    ],
)
def test_injuries_add_up(held, margin, after):
    table = hurt(held)
    table.do("resist", damage=10 + margin, real=10)
    assert (table.state.wound, table.check.code) == (after, "3D")


def test_the_odds_of_every_result_of_a_hit_add_up():
    table = hurt("healthy")
    table.do("resist", damage=10)
    ladder = PLAY.show_roll(table.roll, None)["ladder"]
    assert [row.text for row in ladder] == ["Wounded", "Stunned", "Unharmed"]
    assert sum(row.chance for row in ladder) == pytest.approx(1)
    assert ladder[-1].chance == pytest.approx(0.524691358025)


@pytest.mark.parametrize(
    ("wound", "difficulty", "after"),
    [
        ("wounded", 8, "healthy"),
        ("wounded-twice", 8, "wounded"),
        ("incapacitated", 13, "wounded-twice"),
        ("mortally-wounded", 18, "incapacitated"),
    ],
)
def test_a_medpac_heals_a_friend_one_level_and_is_used_up(wound, difficulty, after):
    table = Table(person(gear=["gear:medpac"]), friend=person(play={"wound": wound}))
    table.do("medpac", patient="friend", real=difficulty - 1)
    assert (state_of(table.others["friend"]).wound, table.build.gear) == (wound, ())
    table.do("spend-cp", real=1)
    assert state_of(table.others["friend"]).wound == after
    table.do("spend-cp", real=5)
    assert state_of(table.others["friend"]).wound == after


@pytest.mark.parametrize("wound", ["healthy", "dead"])
@pytest.mark.parametrize("action", ["medpac", "rest"])
def test_there_must_be_something_to_heal(wound, action):
    with pytest.raises(BadInput):
        hurt(wound).do(action)


@pytest.mark.parametrize(
    ("wound", "days", "needed", "after"),
    [
        ("wounded", 3, 7, "healthy"),
        ("incapacitated", 14, 9, "wounded-twice"),
        ("mortally-wounded", 35, 9, "incapacitated"),
    ],
)
def test_rest_allows_a_strength_roll(wound, days, needed, after):
    table = hurt(wound)
    table.do("rest", real=needed - 1)
    assert table.state.wound == wound
    table.do("rest", real=needed)
    assert table.state.wound == after
    assert f"{days} days" in table.check.reminders[0]


def test_a_cp_amends_the_roll_and_softens_the_wound_it_caused():
    table = hurt("wounded")
    table.do("resist", damage=15, real=10)
    assert table.state.wound == "wounded-twice"
    outcome = table.do("spend-cp", real=2)
    assert (outcome.amends, outcome.amounts) == (True, {"cp": -1})
    assert (table.state.wound, table.state.stuns) == ("wounded", (2,))
    table.do("spend-cp", real="6 1")
    assert (table.check.total, table.state.stuns, table.cp) == (19, (), 3)


def test_a_cp_is_too_late_once_the_result_has_moved_on():
    table = hurt("healthy")
    table.do("resist", damage=15, real=10)
    table.do("set", wound="incapacitated")
    with pytest.raises(BadInput, match="too late"):
        table.do("spend-cp")


@pytest.mark.parametrize(
    ("pool", "limit"),
    [("skill:con", 2), ("skill:dodge", 5), ("defence:lightsaber", 5), ("resist:energy", 5)],
)
def test_a_roll_takes_two_cp_and_a_defence_five(pool, limit):
    table = hurt("healthy", cp=9)
    table.do("roll", pool=pool)
    for _ in range(limit):
        table.do("spend-cp")
    with pytest.raises(BadInput, match=f"limit of {limit}"):
        table.do("spend-cp")
    assert table.cp == 9 - limit


def test_a_cp_needs_a_roll_a_balance_and_no_force_point():
    table = hurt("healthy", cp=0)
    with pytest.raises(BadInput, match="Roll first"):
        table.do("spend-cp")
    table.do("roll", pool="skill:con")
    with pytest.raises(BadInput, match="no Character Points"):
        table.do("spend-cp")
    table = hurt("healthy")
    table.do("roll", pool="skill:con")
    table.do("force-point")
    with pytest.raises(BadInput, match="Force Point"):
        table.do("spend-cp")
    table.do("roll", pool="skill:con")
    table.do("next-round")
    with pytest.raises(BadInput, match="Force Point"):
        table.do("spend-cp")


@pytest.mark.parametrize(("face", "turned"), [(2, True), (3, False)])
def test_rolling_under_the_new_dark_side_total_turns_the_character(face, turned):
    table = Table(person({"template:failed-jedi": 1}))
    table.do("dark-side", real=6)
    table.do("dark-side", real=face)
    assert (table.check.difficulty, table.state.turned) == (3, turned)
    assert PLAY.show_roll(table.roll, table.scene)["chance"] == pytest.approx(4 / 6)


def test_every_tracked_value_can_be_set_by_hand():
    table = hurt("healthy")
    fields = {"stuns": 2, "force_points": 4, "dark_side_points": 3, "round": 7, "turned": 1}
    outcome = table.do("set", wound="wounded", unconscious=1, **fields)
    glance = PLAY.glance(table.build)
    assert (glance.health, glance.tone) == ("Wounded, stunned, unconscious", "down")
    assert glance.figures == (("FP", 4), ("DSP", 3))
    assert (table.state.round, table.state.turned) == (7, True)
    assert outcome.note.startswith("Set by hand: wounded, 2 stuns")


@pytest.mark.parametrize("play", [{"wound": "sore"}, {"actions": 0}, {"luck": 1}])
def test_a_play_state_that_is_not_this_games_is_refused(play):
    with pytest.raises(BadInput):
        PLAY.validate(person(play=play))
