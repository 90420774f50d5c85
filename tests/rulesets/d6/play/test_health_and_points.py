import pytest

from rulesets.core import BadInput
from rulesets.d6.play import PLAY
from rulesets.d6.play.state import state_of
from tests.rulesets.d6.scenes import D6Driver, person


def hurt(wound, **rest):
    return D6Driver(person(play={"wound": wound}, **rest))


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
        driver = hurt("healthy")
        driver.do("resist", damage=10 + margin, real=10)
        assert driver.check.verdict == result
        assert PLAY.glance(driver.build).health == result.replace("Unharmed", "Healthy")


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
    driver = hurt(held)
    driver.do("resist", damage=10 + margin, real=10)
    assert (driver.state.wound, driver.check.code) == (after, "3D")


def test_the_odds_of_every_result_of_a_hit_add_up():
    driver = hurt("healthy")
    driver.do("resist", damage=10)
    ladder = PLAY.show_roll(driver.roll, None)["ladder"]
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
    driver = D6Driver(person(gear=["gear:medpac"]), friend=person(play={"wound": wound}))
    driver.do("medpac", patient="friend", real=difficulty - 1)
    assert (state_of(driver.others["friend"]).wound, driver.build.gear) == (wound, ())
    driver.do("spend-cp", real=1)
    assert state_of(driver.others["friend"]).wound == after
    driver.do("spend-cp", real=5)
    assert state_of(driver.others["friend"]).wound == after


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
    driver = hurt(wound)
    driver.do("rest", real=needed - 1)
    assert driver.state.wound == wound
    driver.do("rest", real=needed)
    assert driver.state.wound == after
    assert f"{days} days" in driver.check.reminders[0]


@pytest.mark.parametrize(
    ("wound", "highest", "worse"),
    [
        ("wounded", 4, "wounded-twice"),
        ("wounded-twice", 4, "incapacitated"),
        ("incapacitated", 6, "mortally-wounded"),
        ("mortally-wounded", 6, "dead"),
    ],
)
def test_a_bad_rest_makes_the_injury_a_level_worse_unless_a_cp_saves_it(wound, highest, worse):
    driver = hurt(wound)
    driver.do("rest", real=highest)
    assert driver.state.wound == worse
    driver.do("spend-cp", real=1)
    assert driver.state.wound == wound


def test_staying_active_costs_a_die_and_resting_twice_as_long_adds_one():
    driver = hurt("wounded", traits={"attribute:strength": "2D"})
    rests = {one.way: one for one in driver.panel("play")["healing"].rests}
    assert rests["active"].risk == pytest.approx(4 / 6)
    for way, code in (("active", "1D"), ("strength", "2D"), ("long", "3D")):
        driver.do("rest", way=way, real=5)
        assert driver.check.code == rests[way].line.pool.code == code


def test_each_further_medpac_that_day_is_a_level_harder_whoever_uses_it():
    driver = D6Driver(person(), friend=person(play={"wound": "wounded"}))
    needed = []
    for who, patient in (("me", "friend"), ("friend", ""), ("me", "friend")):
        driver.as_(who).do("medpac", patient=patient, real=7 + 5 * len(needed))
        needed.append(driver.check.difficulty)
    assert needed == [8, 13, 18]
    driver.as_("friend").do("new-day")
    assert driver.panel("play")["healing"].patients[0].line.difficulty == 8


def test_a_medpac_that_misses_by_over_ten_bars_others_for_a_day():
    driver = hurt("mortally-wounded")
    driver.do("medpac", real=7)
    assert driver.state.medpacs_barred
    with pytest.raises(BadInput, match="Botched medpac"):
        driver.do("medpac")
    driver.do("spend-cp", real=1)  # now by exactly ten
    assert (driver.state.medpacs_barred, driver.state.medpacs_used) == (False, 1)
    driver.do("medpac", real=1)
    with driver.overruling("Botched medpac"):
        driver.do("medpac", real=31)
    assert driver.state.wound == "incapacitated"


def test_as_many_stuns_as_strength_dice_knock_out_even_after_their_penalty_has_gone():
    driver = hurt("healthy")
    for _ in range(2):
        driver.do("stun")
        driver.do("next-round")
        driver.do("next-round")
    assert PLAY.glance(driver.build).health == "Healthy"
    driver.do("resist", damage=10, real=10)
    assert PLAY.glance(driver.build).health == "Stunned, knocked out"
    assert driver.do("knockout", real="3 4").roll.summary == "7: Out for 7 minutes"
    driver.do("set", unconscious=0)
    assert (driver.state.knocked_out, driver.state.stuns_taken) == (False, 0)


@pytest.mark.parametrize(("action", "fields"), [("set", {"stuns_taken": 0}), ("end-fight", {})])
def test_a_rest_stops_earlier_stuns_from_counting(action, fields):
    driver = hurt("healthy")
    driver.do("stun")
    driver.do("stun")
    driver.do(action, **fields)
    driver.do("stun")
    assert not driver.state.unconscious


@pytest.mark.parametrize(("total", "wound"), [(3, "dead"), (4, "mortally-wounded")])
def test_two_dice_under_the_rounds_spent_mortally_wounded_is_death(total, wound):
    driver = hurt("mortally-wounded")
    for _ in range(3):
        assert not PLAY.unanswered(driver.build)
        driver.do("next-round")
    driver.do("dying-roll", real=3)
    driver.do("next-round")
    assert driver.panel("play")["dying_risk"] == pytest.approx(3 / 36)
    driver.do("dying-roll", real=total)
    assert (driver.state.wound, driver.shown["chance"]) == (wound, pytest.approx(33 / 36))
    with pytest.raises(BadInput, match="No dying roll"):
        driver.do("dying-roll")


def test_a_dying_roll_that_is_left_is_made_as_the_round_ends_unless_they_are_stable():
    driver = hurt("mortally-wounded")
    driver.do("set", dying=13, stable=1)
    driver.do("next-round")
    assert (driver.state.wound, driver.state.dying) == ("mortally-wounded", 13)
    driver.do("set", stable=0)
    assert "against 13: dead" in driver.do("next-round").note
    assert driver.state.wound == "dead"


def test_healing_stops_the_dying_and_a_new_mortal_wound_counts_afresh():
    driver = hurt("mortally-wounded")
    driver.do("set", dying=9)
    driver.do("medpac", real=18)
    driver.do("set", wound="mortally-wounded")
    assert (driver.state.dying, driver.state.dying_due) == (0, False)


def test_the_gm_may_overrule_the_limits_on_points():
    driver = hurt("healthy")
    driver.do("set", force_points=0)
    with driver.overruling("Force Points"):
        driver.do("force-point")
    driver.do("roll", pool="skill:con", real=10)
    for _ in range(2):
        with driver.overruling("One kind of point"):
            driver.do("spend-cp", real=1)
    with driver.overruling("One kind of point", "CP limit"):
        driver.do("spend-cp", real=1)
    assert (driver.check.total, PLAY.glance(driver.build).figures) == (13, (("FP", 0),))


def test_a_cp_amends_the_roll_and_softens_the_wound_it_caused():
    driver = hurt("wounded")
    driver.do("resist", damage=15, real=10)
    assert driver.state.wound == "wounded-twice"
    outcome = driver.do("spend-cp", real=2)
    assert (outcome.amends, outcome.amounts) == (True, {"cp": -1})
    assert (driver.state.wound, driver.state.stuns) == ("wounded", (2,))
    driver.do("spend-cp", real="6 1")
    assert (driver.check.total, driver.state.stuns, driver.cp) == (19, (), 3)


def test_a_cp_is_too_late_once_the_result_has_moved_on():
    driver = hurt("healthy")
    driver.do("resist", damage=15, real=10)
    driver.do("set", wound="incapacitated")
    with pytest.raises(BadInput, match="too late"):
        driver.do("spend-cp")


@pytest.mark.parametrize(
    ("pool", "limit"),
    [("skill:con", 2), ("skill:dodge", 5), ("defence:lightsaber", 5), ("resist:energy", 5)],
)
def test_a_roll_takes_two_cp_and_a_defence_five(pool, limit):
    driver = hurt("healthy", cp=9)
    driver.do("roll", pool=pool)
    for _ in range(limit):
        driver.do("spend-cp")
    with pytest.raises(BadInput, match=f"limit of {limit}"):
        driver.do("spend-cp")
    assert driver.cp == 9 - limit


def test_a_cp_needs_a_roll_a_balance_and_no_force_point():
    driver = hurt("healthy", cp=0)
    with pytest.raises(BadInput, match="Roll first"):
        driver.do("spend-cp")
    driver.do("roll", pool="skill:con")
    with pytest.raises(BadInput, match="no Character Points"):
        driver.do("spend-cp")
    driver = hurt("healthy")
    driver.do("roll", pool="skill:con")
    driver.do("force-point")
    with pytest.raises(BadInput, match="Force Point"):
        driver.do("spend-cp")
    driver.do("roll", pool="skill:con")
    driver.do("next-round")
    with pytest.raises(BadInput, match="Force Point"):
        driver.do("spend-cp")


@pytest.mark.parametrize(("face", "turned"), [(2, True), (3, False)])
def test_rolling_under_the_new_dark_side_total_turns_the_character(face, turned):
    driver = D6Driver(person({"template:failed-jedi": 1}))
    driver.do("dark-side", real=6)
    driver.do("dark-side", real=face)
    assert (driver.check.difficulty, driver.state.turned) == (3, turned)
    assert PLAY.show_roll(driver.roll, driver.scene)["chance"] == pytest.approx(4 / 6)


def test_every_tracked_value_can_be_set_by_hand():
    driver = hurt("healthy")
    fields = {"stuns": 2, "force_points": 4, "dark_side_points": 3, "round": 7, "turned": 1}
    outcome = driver.do("set", wound="wounded", unconscious=1, **fields)
    glance = PLAY.glance(driver.build)
    assert (glance.health, glance.tone) == ("Wounded, stunned, unconscious", "down")
    assert glance.figures == (("FP", 4), ("DSP", 3))
    assert (driver.state.round, driver.state.turned) == (7, True)
    assert outcome.note.startswith("Set by hand: wounded, 2 stuns")


@pytest.mark.parametrize("play", [{"wound": "sore"}, {"actions": 0}, {"luck": 1}])
def test_a_play_state_that_is_not_this_games_is_refused(play):
    with pytest.raises(BadInput):
        PLAY.validate(person(play=play))


def test_a_power_imported_with_no_rounds_left_ends_with_the_round():
    driver = D6Driver(person(play={"effects": [{"key": "jump", "name": "Jump", "rounds": 0}]}))
    assert driver.do("next-round").note == "Round 2. Jump ended."
