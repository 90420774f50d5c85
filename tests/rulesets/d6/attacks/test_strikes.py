"""Powers on a target and powers as a defence, with typed dice."""

from dataclasses import replace

import pytest

from rulesets.core import BadInput
from rulesets.core.participants import best_attack, bout_between
from rulesets.d6.play import PLAY
from tests.rulesets.arena import every_fall
from tests.rulesets.d6.scenes import D6Arena, adept, person

TROOPER = "1"
OFFICER = "2"
LIGHTNING = 6  # a stat line's sorts of weapon
INJURE = 7
DIM = 10


def readied(power, *totals, system="classic", setup=(), traits=(), **others):
    """The hero has made the power's other rolls, and a round has passed after each."""
    arena = D6Arena(hero=adept([power], system, traits), **others)
    arena.stock("stormtrooper")
    arena.stock("officer")
    arena.move("start")
    arena.do("hero", "plan-set", power=power, on=1)
    arena.do("hero", "plan-setup", power=power, **dict(setup))
    for total in totals:
        arena.do("hero", "plan-roll", real=total)
        arena.move("next-round")
    return arena


def use(arena, target, total, **options):
    weapon = f"classic-power:{arena.state('hero').plan.powers[0]}"
    return arena.attack("hero", target, weapon=weapon, real=total, **options)


def code(arena, who, pool):
    return PLAY.explain(arena.fight.scene(who), pool).shown


def perception(arena, who):
    return arena.fight.game.forms(arena.fight.rules, arena.foe(who))[0].pool


@pytest.mark.parametrize("system", ["classic", "tafs"])
def test_force_lightning_deals_half_its_dice_and_ignores_armour(system):
    arena = readied("force-lightning", 18, system=system)
    attack = use(arena, TROOPER, 12)
    assert (attack.is_attack, arena.pools) == (False, {"roll": "2D"})  # its Perception
    assert attack.declared.roll.data["follow"][0]["action"] == "dark-side"
    arena.rolls(12)
    assert arena.pools == {"roll": "2D"}  # half of 5D
    arena.rolls(11)
    assert arena.pools == {"roll": "2D"}  # Strength alone
    assert (arena.rolls(7).verdict, arena.health(TROOPER)) == ("Wounded", "Wounded")
    with pytest.raises(BadInput):
        use(arena, TROOPER, 12)


def test_a_readied_power_waits_a_round_and_is_lost_if_it_is_not_used_in_that_one():
    arena = readied("force-lightning")
    arena.do("hero", "plan-roll", real=18)
    with pytest.raises(BadInput, match="One roll a round"):
        use(arena, TROOPER, 12)
    arena.move("next-round")
    assert "classic-power:force-lightning" in arena.offers("hero", TROOPER)
    arena.move("next-round")
    assert "classic-power:force-lightning" not in arena.offers("hero", TROOPER)


def test_a_power_made_all_in_one_round_takes_the_penalty_on_its_last_roll_too():
    arena = readied("force-lightning")
    arena.do("hero", "plan-set", method="hurry")
    arena.do("hero", "plan-roll", real=18)
    assert use(arena, TROOPER, 12).declared.roll.data["code"] == "4D"
    assert arena.rolls(13).verdict == "Resisted"


def test_in_an_encounter_a_skill_a_round_waits_for_the_round_unless_overruled():
    arena = readied("lightsaber-combat")
    arena.do("hero", "plan-roll", real=13)
    with pytest.raises(BadInput, match="One roll a round"):
        arena.do("hero", "plan-roll", real=8)
    with arena.overruling("One roll a round"):
        arena.do("hero", "plan-roll", real=8)
    assert arena.state("hero").effect("lightsaber-combat").up


@pytest.mark.parametrize(("power", "totals"), [("injure-kill", ()), ("telekinetic-kill", (8, 8))])
def test_alter_is_the_damage_and_the_opposed_roll_resists_it(power, totals):
    arena = readied(power, *totals, villain=adept(["force-of-will"], kind="npc"))
    arena.npc("villain")
    arena.do("villain", "plan-set", power="force-of-will", on=1)
    arena.do("villain", "plan-raise")
    use(arena, "villain", 20)
    assert arena.pools == {"roll": "7D"}  # Control 4D and Willpower 3D
    assert arena.rolls(11).verdict == "Incapacitated"
    assert arena.amend("oppose:villain", "spend-cp", real=1).verdict == "Wounded"
    arena.undo()
    assert arena.health("villain") == "Healthy"


@pytest.mark.parametrize(
    ("opposed", "verdict"), [(0, "Stunned"), (18, "Stunned"), (19, "Resisted")]
)
def test_inflict_pain_only_stuns_and_proximity_adds_to_the_targets_roll(opposed, verdict):
    arena = readied("inflict-pain", 5, setup={"proximity": 1})
    use(arena, OFFICER, 20)
    assert arena.rolls(opposed).verdict == verdict


@pytest.mark.parametrize(
    ("margin", "dice"), [(5, "2D"), (6, "3D"), (11, "4D"), (16, "5D"), (21, "6D")]
)
def test_force_push_collides_by_its_margin_after_three_for_each_five_metres(margin, dice):
    arena = readied("force-push", setup={"by-0": 2})
    use(arena, OFFICER, 16 + margin)
    assert arena.pools == {"roll": "2D+1"}  # its Strength
    arena.rolls(10)
    assert arena.pools == {"roll": dice}
    assert use(arena, OFFICER, 30, opposing=10, clear=1).verdict == "Pushed back"


def test_a_cp_that_lifts_a_push_into_the_next_band_rolls_its_damage_again():
    arena = readied("force-push")
    use(arena, OFFICER, 15)
    assert arena.rolls(10, 12, 8).verdict == "Wounded"
    arena.amend("attack", "spend-cp", real=1)
    assert (arena.health(OFFICER), arena.pools) == ("Healthy", {"roll": "3D"})
    assert arena.rolls(17).verdict == "Incapacitated"


def test_a_typed_target_gets_no_more_than_its_numbers_show():
    arena = readied("injure-kill")
    assert use(arena, "", 17).verdict == "It works unless they roll over 17"
    assert not arena.last.hit
    assert use(arena, "", 17, opposing=8).verdict == "Incapacitated"


def dimmed():
    arena = readied("dim-anothers-senses", 14, setup={"by-0": 2}, spy=person(kind="npc"))
    arena.npc("spy")
    use(arena, OFFICER, 21, **{f"also-{TROOPER}": 1, "also-spy": 1})
    arena.rolls(5, 22, 10)
    return arena


def test_each_target_of_dimmed_senses_opposes_it_and_loses_perception_by_the_margin():
    arena = dimmed()
    arena.move("next-round")
    assert (perception(arena, OFFICER), perception(arena, TROOPER)) == ("1D+1", "2D")
    assert (code(arena, "spy", "skill:search"), code(arena, "hero", "skill:con")) == ("2D", "1D")
    assert arena.health(OFFICER) == "Perception −2D (dimmed)"


@pytest.mark.parametrize("how", ["dropped", "stunned", "gone"])
def test_a_power_on_others_ends_when_its_user_lets_go(how):
    arena = dimmed()
    if how == "stunned":
        arena.hit("hero", damage=10, own_dice=1)
        arena.rolls(10)
    elif how == "dropped":
        arena.do("hero", "effect-end", effect="dim-anothers-senses")
        arena.move("next-round")
    else:
        arena.fight.builds = {"spy": arena.builds["spy"]}
        arena.move("next-round")
    assert (perception(arena, OFFICER), code(arena, "spy", "skill:search")) == ("3D+1", "3D")


def test_battle_meditation_moves_an_attribute_a_die_for_each_four_of_the_best_skill():
    setup = {"trait-0": "attribute:dexterity"}
    traits = {"force-skill:sense": "8D+2"}
    arena = readied("battle-meditation", 3, 3, setup=setup, traits=traits, friend=person())
    with pytest.raises(BadInput, match="Too many targets"):
        use(arena, OFFICER, 3, **{"also-friend": 1, f"also-{TROOPER}": 1})
    use(arena, OFFICER, 3, **{"also-friend": 1})
    assert code(arena, "friend", "skill:blaster") == "5D"
    assert arena.offers(OFFICER, "hero")["0"].pool.shown == "2D+2"
    arena.do("hero", "effect-end", effect="battle-meditation")
    assert code(arena, "friend", "skill:blaster") == "3D"


def test_a_stat_line_uses_powers_on_the_party_and_they_end_with_the_fight():
    arena = D6Arena(hero=person(gear=["armour:heavy-battle-armor"]))
    sith = arena.add("person", attack="7D", style=LIGHTNING)
    seer = arena.add("person", style=DIM)
    arena.move("start")
    arena.attack(sith, "hero", real=20)
    assert arena.question.who == "hero"
    arena.rolls(10)
    assert arena.pools == {"roll": "3D"}
    arena.rolls(9)
    assert (arena.pools, arena.rolls(10).verdict) == ({"roll": "3D"}, "Unharmed")
    arena.attack(seer, "hero", real=31)
    arena.rolls(10)
    arena.move("next-round")
    assert code(arena, "hero", "oppose:perception") == "0D"
    arena.move("group", name="end-fight")
    assert arena.state("hero").effects == ()


def test_a_power_can_be_taken_by_hand_with_no_campaign():
    arena = D6Arena(hero=person(gear=["armour:heavy-battle-armor"]))
    arena.hit("hero", style=LIGHTNING, damage=14, own_dice=1)
    assert (arena.pools, arena.rolls(10).verdict) == ({"roll": "3D"}, "Wounded")
    arena.hit("hero", style=INJURE, damage=19, own_dice=1)
    assert arena.rolls(10).verdict == "Incapacitated"


@pytest.mark.parametrize(("total", "health"), [(28, "Healthy"), (27, "Wounded")])
def test_absorbing_a_bolt_is_moderate_plus_its_damage_and_one_more_action(total, health):
    arena = readied("absorb-dissipate-energy")
    arena.attack(TROOPER, "hero", real=20)
    arena.answer("stand", own_dice=1)
    arena.rolls(15)
    assert arena.pools == {"classic-power:absorb-dissipate-energy": "3D", "stand": None}
    if arena.rolls(total).waiting:
        arena.rolls(10)
    assert (arena.health("hero"), code(arena, "hero", "force-skill:alter") != "5D") == (
        health,
        True,
    )
    assert arena.amend("ward", "spend-cp", real=1).verdict == "Absorbed"


def test_a_blow_cannot_be_absorbed_and_the_odds_of_a_bolt_count_the_power():
    arena = readied("absorb-dissipate-energy", traits={"force-skill:control": "9D"}, plain=person())
    arena.hit("hero", damage=10, style=2, own_dice=1)
    assert arena.question.key == "resist"
    odds = [best_attack(bout_between(arena.fight, TROOPER, who))[1] for who in ("hero", "plain")]
    assert odds[0] < odds[1]


@pytest.mark.parametrize(("style", "attack"), [(INJURE, "1D"), (9, "0D+2")])
def test_a_powers_odds_are_those_of_every_way_the_dice_can_fall(style, attack):
    weak = {"attribute:perception": "1D", "attribute:strength": "0D+2"}
    arena = D6Arena(hero=person(weak), real_dice=False)
    arena.add("person", style=style, attack=attack)
    start = arena.fight
    offer = arena.offers("1", "hero")["0"]
    exact = start.rules.ruleset.attacks.chance_to_hurt(bout_between(start, "1", "hero"), offer)

    def play(dice):
        arena.fight = replace(start, encounter=start.encounter.model_copy(deep=True))
        arena.dice = dice
        arena.attack("1", "hero")
        return arena.finish().hurt

    fell = every_fall(play, smallest=0.9 / 6**5)
    assert fell[None] < 0.01
    assert fell[True] - 1e-9 <= exact <= fell[True] + fell[None] + 1e-9


def test_an_enemys_roll_against_a_power_is_only_in_a_row_that_tells_of_it():
    arena = readied("injure-kill")
    use(arena, OFFICER, 20)
    attack = arena.rolls(13)
    assert [row.shown for row in attack.rows if not row.tells] == ["20"]
    assert attack.declared.roll.data["difficulty"] is None
