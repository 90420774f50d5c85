"""Powers on a mind, and Disruption. The Swordsman has Force Power 4 and Willpower 3."""

import pytest

from rulesets.core.overruling import RuleRefusal
from tests.rulesets.ush.fights import KIND, Table
from tests.rulesets.ush.scenes import Player


@pytest.mark.parametrize("kind", ["named", "mooks"])
def test_bewilder_loses_the_willpower_and_stuns_for_a_turn_a_success(kind):
    table = Table(me=Player(mastered="charisma"))
    foe = table.add(kind, attack=10, willpower=4)
    assert table.pool("me", foe, "mastery:bewilder") == 4 + 3 - 4
    attack = table.begin().falling("551").attack("me", foe, weapon="mastery:bewilder")
    assert (attack.verdict, attack.is_attack) == ("Stunned for 2 turns", False)
    pools = [table.pool(foe, "me", "0")]
    pools += [table.next_round().pool(foe, "me", "0") for _ in range(2)]
    assert pools == [5 - 2, 5 - 2, 10 - 2]


def test_a_stat_line_bewilders_a_sheet_which_resists_with_inner_calm():
    table = Table(me=Player(learned="inner-calm", weapon="lightsabre"))
    foe = table.add("named", attack=6, defence=0, weapon_kind=KIND["Bewilder"])
    table.begin("foes").falling("55").attack(foe, "me")
    pools = [table.pool("me", foe), *(table.next_round().pool("me", foe) for _ in range(2))]
    assert (pools, table.state().damage) == ([5, 5, 10], 0)


def test_a_secret_willpower_is_kept_from_the_offer_and_the_roll():
    table = Table(me=Player(mastered="charisma"))
    foe = table.add("named", willpower=5)
    assert table.as_player().pool("me", foe, "mastery:bewilder") == 7
    attack = table.falling("51").attack("me", foe, weapon="mastery:bewilder")
    assert "Willpower" not in attack.declared.roll.detail


@pytest.mark.parametrize(
    ("numbers", "chance"),
    [
        ({"willpower": 3}, 1 - (2 / 3) ** 4),
        ({"willpower": 4}, 0),
        ({"willpower": 1, "force_defence": 1}, 0),
        ({"willpower": 1, "droid": 1}, 0),
    ],
)
def test_persuade_works_only_on_the_weak_minded(numbers, chance):
    table = Table(me=Player(mastered="presence"))
    foe = table.add("named", **numbers)
    assert table.offers("me", foe)["mastery:persuade"].chance == pytest.approx(chance)
    attack = table.falling("5111").attack("me", foe, weapon="mastery:persuade")
    assert attack.verdict == ("Believed" if chance else "No effect")
    assert (table.state().force_used, table.rules_against("me", foe)) == (1, [])


@pytest.mark.parametrize(("crowd", "needed"), [(0, 2), (1, 3 + 1 + 2)])
def test_an_illusion_needs_willpower_and_force_defence_and_two_more_for_a_group(crowd, needed):
    hits = []
    for successes in (needed - 1, needed):
        table = Table(me=Player(mastered="charisma"))
        foe = table.add("mooks", willpower=2)
        table.add("named", willpower=3, force_defence=1)
        table.falling(("5" * successes).ljust(7, "1"))
        hits.append(table.attack("me", foe, weapon="mastery:illusion", crowd=crowd).hit)
    assert (hits, table.state().force_used) == ([False, True], 2)


def test_an_illusion_on_typed_numbers_meets_the_typed_willpower():
    table = Table(me=Player(mastered="charisma")).falling("5551111")
    assert table.attack("me", weapon="mastery:illusion", willpower=4).verdict == "No effect"


def test_obfuscate_doubles_what_a_scan_needs_and_a_shroud_stops_it():
    table = Table(
        me=Player(mastered="sense"), npc=Player(learned="obfuscate", mastered="inner-calm")
    )

    def scan(dice):
        return table.falling(dice).attack("me", "npc", weapon="mastery:scan").hit

    assert (scan("5111"), scan("5511")) == (False, True)
    table.do("npc", "mastery", mastery="shroud")
    table.do("npc", "end-turn")
    assert not scan("5555")


def test_harmony_adds_to_one_aimed_roll():
    table = Table(me=Player(mastered="sense awareness"))
    table.do("me", "mastery", mastery="harmony")
    table.falling("1" * (4 + 1 + 3)).attack("me", weapon="mastery:scan")
    assert table.pool("me", "", "mastery:scan") == 4 + 1


def test_disruption_leaves_the_first_powers_for_two_turns_and_one_a_success():
    npc = Player(mastered="push-pull lifting", learned="precision")
    table = Table(me=Player(mastered="flow-of-the-force"), npc=npc)
    attack = table.begin().falling("511").attack("me", "npc", weapon="mastery:disruption")
    assert attack.verdict == "Disrupted for 3 turns"
    push = table.offers("npc", "me")["mastery:combat-push"]
    assert (push.pool.shown, list(push.breaches)) == (4 - 2, [])  # with no dice from Precision
    barred = [table.next_round().rules_against("npc", "me", "mastery:grip") for _ in range(3)]
    assert barred == [["Disruption"], ["Disruption"], []]


def test_two_force_points_break_a_stat_lines_disruption():
    table = Table(me=Player(learned="lifting"))
    foe = table.add("named", attack=2, weapon_kind=KIND["Disruption"])
    table.falling("5").attack(foe, "me")
    with pytest.raises(RuleRefusal, match="Disruption"):
        table.do("me", "force-roll", power="lifting")
    table.do("me", "end-effect", effect="disrupted", pay=1)
    assert (table.state().disrupted, table.state().force_used) == (0, 2)


def test_disruption_bars_a_stat_lines_fling_and_fails_on_flow_of_the_force():
    table = Table(me=Player(mastered="flow-of-the-force"), npc=Player(learned="flow-of-the-force"))
    foe = table.add("named", weapon_kind=KIND["The Force, with Knockback"])
    table.falling("5111").attack("me", foe, weapon="mastery:disruption")
    assert table.rules_against(foe, "me", "0") == ["Disruption"]
    table.do("me", "end-turn")
    assert (
        table.falling("55").attack("me", "npc", weapon="mastery:disruption").verdict == "No effect"
    )


def test_a_stat_line_with_no_willpower_or_agility_has_three_and_says_so():
    table = Table(me=Player(mastered="charisma", weapon="energy-blast-weapon"))
    foe = table.add("named", defence=0)
    for name in ("agility", "willpower"):
        del table.foe(foe).stats[name]
    last = table.offers("me", foe)["mastery:bewilder"].pool.terms[-1]
    assert (last.label, last.amount) == ("Target's Willpower (none given)", -3)
    table.falling("5511 111").attack("me", foe)
    assert "3 dice (Agility (its stat line gives none) 3)" in table.working


def test_with_no_encounter_the_weapon_stays_ahead_of_scan_after_an_attack():
    table = Table(me=Player(mastered="sense", weapon="lightsabre"))
    table.falling("1" * 10).attack("me")
    assert list(table.offers("me", "")) == ["weapon", "mastery:scan"]
