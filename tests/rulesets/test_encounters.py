"""Initiative and enemies in each game, against the numbers in its rules."""

from dataclasses import replace
from random import Random

import pytest

from rulesets import get_ruleset
from rulesets.core import BadInput, tracker
from rulesets.core.encounter import Encounter, Fight
from rulesets.core.stat_lines import Form
from tests.rulesets.making import draft
from tests.tabletop import GAMES, Loaded, fields_of


class Bout:
    def __init__(self, game, options=None, **party):
        builds = {name: replace(draft(game, traits), name=name) for name, traits in party.items()}
        self.fight = Fight(get_ruleset(game).rules(options), Encounter(), builds, as_gm=True)
        self.fight.on_sheets = lambda action, ids, params: builds

    def __call__(self, action, *falls, **fields):
        dice = Loaded(*falls) if falls else Random(1)
        tracker.perform(self.fight, action, fields_of({"foe": 1} | fields), dice)
        assert not (falls and dice.falls)
        return self.fight.lines[-1].text if self.fight.lines else ""

    def add(self, kind, **stats):
        self("add-foe", kind=kind, **stats)
        return self

    @property
    def health(self):
        return self.fight.glance(self.fight.foes[0]).health

    @property
    def down(self):
        return self.fight.glance(self.fight.foes[0]).tone == "down"

    @property
    def order(self):
        return [place.who for place in self.fight.encounter.order]

    @property
    def turn(self):
        return self.fight.encounter.round, self.fight.encounter.turn

    @property
    def panel(self):
        return self.fight.game.panel(self.fight)


@pytest.mark.parametrize(
    ("damage", "health"),
    [
        (9, "Healthy"),
        (10, "1 stun"),
        (13, "1 stun"),
        (14, "Wounded"),
        (18, "Wounded"),
        (19, "Incapacitated"),
        (23, "Mortally wounded"),
        (26, "Dead"),
    ],
)
def test_d6_damage_is_read_against_the_strength_roll(damage, health):
    bout = Bout("d6").add("person", strength="2D", armour="1D")
    bout("hit", 2, 4, 4, damage=damage)
    assert bout.health == health


def test_d6_wounds_and_stuns_cost_dice_and_a_stun_lasts_two_rounds():
    bout = Bout("d6").add("person", attack="4D+1")
    bout("start")
    bout("hit", damage=14, resisted=10)
    bout("hit", damage=10, resisted=10)
    assert bout("roll", 3, 3, stat="attack").endswith("Attack 7.")
    bout("next-round")
    assert bout.health == "Wounded, 1 stun"
    bout("next-round")
    bout("hit", damage=14, resisted=10)
    assert bout.health == "Wounded twice"


def test_a_d6_ship_adds_the_gap_in_scale_to_its_hull_and_loses_shields_first():
    bout = Bout("d6").add("ship", hull="2D", shields="1D", scale=6)
    assert "Shields blown" in bout("hit", 2, 2, 2, 2, 2, damage=10, attacker=4)
    assert "Heavily damaged" in bout("hit", 2, 2, damage=13)


def test_in_d6_the_best_perception_on_each_side_rolls_every_round():
    people = {"Ansa": {"attribute:perception": "2D"}, "Brin": {"attribute:perception": "3D+1"}}
    bout = Bout("d6", **people).add("person", perception="2D")
    bout("start", 2, 2, 2, 4, 4)
    assert bout.order == ["foes", "party"]
    assert "Brin" in bout.fight.encounter.order[1].working
    bout("next-turn")
    assert bout.turn == (1, "party")
    bout("next-turn", 5, 5, 5, 4, 4)
    assert bout.turn == (2, "party")
    bout("move-up", who="foes")
    assert (bout.order, bout.turn) == (["foes", "party"], (2, "foes"))


def test_three_successes_drop_a_mook_and_armour_ignores_the_first_of_each_attack():
    bout = Bout("ush").add("mooks", count=2, rating=1)
    bout("hit", successes=3)
    assert bout.health == "2 of 2 standing, 1 more for the next"
    bout("hit", successes=1)
    assert bout.health == "2 of 2 standing, 1 more for the next"
    bout("hit", successes=9)
    assert bout.health == "1 of 2 standing"
    bout("hit", successes=3, piercing=1)
    assert bout.down
    with pytest.raises(BadInput, match="none is left"):
        bout("drop")


@pytest.mark.parametrize(("rule", "down"), [("fewer-successes", True), ("extra-dice", False)])
def test_a_star_weapon_needs_fewer_successes_only_under_the_earlier_rule(rule, down):
    bout = Bout("ush", {"star_rule": rule}).add("mooks", count=1)
    bout("hit", successes=2, star=1)
    assert bout.down is down


def test_a_named_enemy_takes_successes_and_weapon_damage_less_parry_and_armour():
    bout = Bout("ush").add("named", strength=3, parry=1, rating=2, armour=1)
    bout("hit", successes=4, damage=2)
    assert bout.health == "48 / 50"
    bout("hit", successes=1, damage=12)
    bout("hit", successes=2, damage=0)
    assert bout.health == "47 / 50"


def test_a_pilot_dies_to_twice_its_armour_and_otherwise_loses_a_point():
    bout = Bout("ush").add("pilots", count=2, armour=2)
    bout("hit", successes=4)
    for successes in (3, 1):
        bout("hit", successes=successes)
        assert not bout.down
    bout("hit", successes=1)
    assert bout.down


def test_a_superpilot_has_ten_times_its_armour_and_a_capital_ship_takes_payload():
    bout = Bout("ush").add("superpilot", armour=3)
    bout("hit", successes=4)
    assert bout.health == "26 / 30"
    bout = Bout("ush").add("capital", health=50, armour=1)
    bout("hit", successes=4, payload=2)
    assert bout.health == "45 / 50"


def test_an_ush_tie_goes_first_to_the_party_and_then_to_whoever_went_second():
    bout = Bout("ush").add("mooks")
    bout("start", 3, 3, 9)
    assert bout.order == ["party", "foes"]
    bout("next-round", 5, 5, 8)
    assert bout.order == ["foes", "party"]
    bout("next-round", 1, 2, 7)
    bout("next-round", 6, 6, 6)
    assert bout.order == ["party", "foes"]


def test_the_ninth_card_must_be_the_ace_and_then_all_nine_are_shuffled():
    bout = Bout("ush")
    for left in range(9, 1, -1):
        assert (bout.panel["left"], bout.panel["ace"]) == (left, False)
        bout("draw", left)
    assert "Refresh turn" in bout("draw")
    assert (bout.panel["left"], bout.panel["ace"]) == (9, True)


def test_a_round_in_space_goes_to_the_side_with_more_hits_and_not_kills():
    bout = Bout("ush").add("pilots", armour=3)
    bout("battle-round")
    bout("hit", successes=1)
    bout("hit", successes=1)
    bout("battle-hit", side="foes", by=1)
    bout("battle-round")
    bout("battle-hit", side="party", by=-1)
    bout("battle-round")
    assert bout.panel["rounds"] == [(2, 1, "Won"), (0, 0, "Drawn")]
    assert bout.panel["won"] == (1, 0)


FATE = {
    "Ansa": {"skill:notice": 2, "skill:athletics": 1, "skill:empathy": 4},
    "Brin": {"skill:notice": 2, "skill:athletics": 3},
}


def test_fate_goes_by_notice_then_athletics_or_in_a_mental_conflict_by_empathy():
    bout = Bout("fate", **FATE).add("supporting", pace=3)
    bout("start", way="physical")
    assert bout.order == ["1", "Brin", "Ansa"]
    bout("initiative", way="mental")
    assert bout.order == ["Ansa", "1", "Brin"]


def test_newcomers_get_a_place_and_the_hidden_the_absent_and_the_fallen_are_passed_over():
    bout = Bout("fate", **FATE).add("mob", count=1, pace=1).add("mob", pace=4, hidden=1)
    bout("start")
    assert bout.order == ["Brin", "Ansa", "1"]
    bout("hide-foe", foe=2, hidden=0)
    bout("sit-out", who="Brin", out=1)
    assert (bout.order, bout.turn) == (["2", "Ansa", "1"], (1, "Ansa"))
    bout("hit", shifts=1)
    bout("next-turn")
    assert bout.turn == (2, "2")


def test_a_fate_mob_adds_teamwork_and_spare_shifts_carry_on():
    bout = Bout("fate").add("mob", count=4, skill=2)
    assert "Superb (+5)" in bout("roll", 0, 0, 1, -1, stat="Attack")
    bout("hit", shifts=5)
    assert bout.health == "2 of 4 standing, box 1"
    bout("hit", shifts=1)
    assert bout.health == "1 of 4 standing"


def test_a_supporting_npc_uses_one_box_and_the_least_consequences_or_is_taken_out():
    bout = Bout("fate").add("supporting", boxes=3, slots=2)
    for shifts, health in ((2, "Box 2"), (5, "Box 2, box 3, mild"), (6, "Taken out")):
        bout("hit", shifts=shifts)
        assert bout.health == health


def test_a_boost_goes_when_it_is_used_and_aspects_go_with_the_scene():
    bout = Bout("fate")
    bout("add-aspect", text="Off balance", boost=1)
    bout("add-aspect", text="Thick smoke")
    bout("invokes", aspect=1, side="foes", by=-1)
    assert [aspect.text for aspect in bout.panel["aspects"]] == ["Thick smoke"]
    with pytest.raises(BadInput, match="no free invoke"):
        bout("invokes", aspect=2, side="party", by=-1)
    bout("group", name="end-scene")
    assert not bout.panel["aspects"]


def test_a_minion_falls_as_wounds_exceed_each_threshold_and_the_group_loses_skill():
    bout = Bout("eote").add("minions", count=4, soak=3, threshold=5, rating=2)

    def pool():
        return bout.fight.game.figures(bout.fight, bout.fight.foes[0], "1")[0].shown

    bout("hit", amount=8)
    assert (bout.health, pool()) == ("4 of 4 standing, 5/20 wounds", "yyg")
    bout("hit", amount=2, pierce=2)
    assert (bout.health, pool()) == ("3 of 4 standing, 6/20 wounds", "yy")
    bout("critical")
    assert (bout.health, pool()) == ("2 of 4 standing, 11/20 wounds", "yg")


def test_a_rival_takes_strain_as_wounds_and_a_nemesis_does_not():
    rival = Bout("eote").add("rival", soak=4, threshold=12)
    nemesis = Bout("eote").add("nemesis", soak=4, threshold=16, strain_limit=12)
    for bout in (rival, nemesis):
        bout("hit", amount=16, stun=1)
        assert not bout.down
        bout("hit", amount=5, stun=1)
        assert bout.down
    assert (rival.health, nemesis.health) == ("13/12 wounds", "0/16 wounds, 13/12 strain")


def test_an_eote_attack_adds_its_successes_to_the_damage():
    bout = Bout("eote").add("rival", rating=2, skill=1, damage=6)
    assert bout("roll", "SS", "S", "F", difficulty=1).endswith("for 8 damage.")


def test_eote_slots_go_by_successes_then_advantage_and_players_win_ties():
    human = {"species:human": 1}
    bout = Bout("eote", Ansa=human, Brin=human).add("minions", wits=2)
    bout("start", "S", "", "S", "A", "SA", "")
    assert bout.order == ["Brin", "1", "Ansa"]
    bout("score", who="Ansa", successes=2)
    assert (bout.order, bout.turn) == (["Ansa", "Brin", "1"], (1, "Ansa"))


def test_copies_are_numbered_and_unhurt_and_hidden_enemies_outlast_the_fight():
    bout = Bout("ush").add("supermook", name="Droideka")
    bout("hit", successes=1, damage=4)
    bout("copy-foe")
    bout("hide-foe", foe=2, hidden=1)
    bout("group", name="end-fight")
    assert ([foe.name for foe in bout.fight.foes], bout.health) == (["Droideka 2"], "20 / 20")


@pytest.mark.parametrize("game", GAMES)
def test_every_form_of_every_enemy_takes_its_fields_or_refuses_clearly(game):
    random = Random(7)
    rules = get_ruleset(game).rules()
    for kind in Bout(game).fight.game.kinds(rules):
        bout = Bout(game).add(kind.key)
        bout("start")
        for _ in range(60):
            forms = bout.fight.game.forms(rules, bout.fight.foes[0])
            form = random.choice(forms or [Form("edit-foe", "Set", kind.fields)])
            action, fields = random.choice([(form.action, form.fields), ("edit-foe", kind.fields)])
            typed = {
                one.name: random.choice(["", "x", -1, *[one.show(one.low), one.show(one.high)] * 9])
                for one in fields
                if not one.options
            } | {one.name: random.choice(one.options)[0] for one in fields if one.options}
            try:
                bout(action, **typed, **form.fixed)
            except BadInput as error:
                assert str(error).endswith(".")
            assert 0 <= bout.fight.game.condition(bout.fight.foes[0])[1] <= 1
