"""Force effects that strike or push. Ansa has Will +3 and Alter +2."""

import pytest

from rulesets.core.encounter import Rated
from rulesets.fate import RULESET
from tests.rulesets.fate.attacks.arenas import (
    ATHLETICS,
    arena_of,
    choose,
    free_invokes,
    health,
    officer,
    party_of,
    state,
)
from tests.rulesets.fate.scenes import CAPTAIN, JEDI

EFFECT = "force:effect"
UNLEASHED = JEDI | {"stunt:unleashed": 1}


def call(arena, who="ansa", **parts):
    """Build an effect, and pass its Will roll."""
    arena.do(who, "effect", **{"name": "Force push", **parts})
    arena.do(who, "force-will", real="+4")


def in_zone(*keys):
    return {f"zone-{key}": 1 for key in keys}


def test_a_difficulty_3_force_push_lands_at_weapon_3_and_undo_gives_it_back():
    arena = arena_of(JEDI)
    foe = officer(arena)
    assert EFFECT not in arena.offers("ansa", foe)
    call(arena, weapon=3)
    offer = next(iter(arena.offers("ansa", foe, weapon_value=5).values()))
    assert (offer.key, offer.hint) == (EFFECT, "The Force · Weapon:3")
    assert offer.chance == pytest.approx((6561 + 1107) / 2 / 6561)  # a tie or better, at evens
    arena.attack("ansa", foe, weapon=EFFECT, real="+1")
    assert arena.answer(real="0").verdict == "A hit of 4 shifts: box 2 and a mild consequence"
    assert EFFECT not in arena.offers("ansa", foe)
    arena.undo()
    assert (health(arena, foe), EFFECT in arena.offers("ansa", foe)) == ("Unhurt", True)


def test_a_failed_will_roll_gives_nothing_to_attack_with():
    arena = arena_of(JEDI)
    arena.do("ansa", "effect", weapon=4)
    arena.do("ansa", "force-will", real="0")
    assert EFFECT not in arena.offers("ansa")


@pytest.mark.parametrize(
    ("mind", "skill", "track"), [(0, "skill:physique", "physical"), (1, "skill:will", "mental")]
)
def test_an_npcs_effect_strikes_the_body_or_the_mind_of_a_sheet(mind, skill, track):
    arena = arena_of(CAPTAIN | {"skill:will": 1}, npc=JEDI)
    call(arena, "vex", weapon=1)
    arena.attack("vex", "ansa", weapon=EFFECT, mind=mind, real="0")
    arena.answer(skill, real="0")
    choose(arena, "Box 2")
    assert state(arena).stress == {track: (2,)}


@pytest.mark.parametrize(("theirs", "verdict"), [("0", "Moved 2 zones"), ("+1", "Not moved")])
def test_a_push_with_no_weapon_moves_on_a_tie_and_never_harms(theirs, verdict):
    arena = arena_of(JEDI)
    foe = officer(arena)
    call(arena, movement=2)
    arena.attack("ansa", foe, weapon=EFFECT, real="0")
    attack = arena.answer(real=theirs)
    assert (attack.verdict, attack.hurt, attack.is_attack) == (verdict, False, False)
    assert free_invokes(arena) == []


def test_a_stat_line_shows_that_it_was_moved_until_the_next_exchange_ends():
    arena = arena_of(JEDI)
    foe = officer(arena)
    arena.move("start")
    call(arena, weapon=1, movement=1)
    arena.attack("ansa", foe, weapon=EFFECT, real="0")
    assert arena.answer(real="0").verdict == "A hit of 1 shift: box 1, and moved 1 zone"
    seen = []
    for _ in range(2):
        arena.move("next-round")
        seen.append(health(arena, foe))
    assert seen == ["Box 1, moved 1 zone", "Box 1"]


def test_a_sheet_that_is_pushed_shows_it_unless_an_invoke_then_holds_it_fast():
    arena = arena_of(npc=JEDI)
    call(arena, "vex", movement=2)
    arena.attack("vex", "ansa", weapon=EFFECT, real="0")
    assert arena.question.choices[0].chance == pytest.approx(15 / 81)  # +1 must beat +2
    arena.answer(ATHLETICS, real="0")
    notes = RULESET.encounter.standing(arena.builds["ansa"]).notes
    assert notes[0] == "Moved 2 zones (Force push)"
    assert arena.amend("defend", "invoke", aspect="Never runs").verdict == "Not moved"
    assert state(arena).lasting == ()


def test_a_push_that_is_answered_after_its_scene_leaves_no_mark_in_the_next():
    arena = arena_of(npc=JEDI)
    call(arena, "vex", movement=2)
    arena.attack("vex", "ansa", weapon=EFFECT, real="0")
    arena.do("ansa", "end-scene")
    assert arena.answer(ATHLETICS, real="0").verdict == "Moved 2 zones"
    assert state(arena).lasting == ()


def test_a_leap_moves_its_maker_and_leaves_the_target_where_it_was():
    arena = arena_of(JEDI)
    foe = officer(arena)
    call(arena, name="Pounce", weapon=1, movement=1, leap=1)
    arena.attack("ansa", foe, weapon=EFFECT, real="0")
    assert arena.answer(real="0").verdict == "A hit of 1 shift: box 1"
    assert arena.do("ansa", "force-finish").note == "Pounce: a move of 1 zone."


def test_an_aimed_effects_aspect_has_tags_by_its_total_and_follows_an_invoke():
    arena = arena_of(JEDI)
    call(arena, name="Crackling", weapon=1, aspect=1)
    arena.attack("ansa", officer(arena, defend=8), weapon=EFFECT, real="0")
    arena.answer(real="0")
    arena.amend("attack", "invoke", aspect="Never runs")
    assert arena.do("ansa", "force-finish").note == "Crackling: an aspect with 2 free tags."


def test_with_typed_numbers_an_effect_claims_its_shifts_and_its_push():
    arena = arena_of(JEDI)
    call(arena, weapon=3, movement=1)
    attack = arena.attack("ansa", weapon=EFFECT, defence=1, real="0")
    assert attack.verdict == "A hit of 4 shifts, and moved 1 zone"


# Unleashed


def test_a_storm_is_one_roll_against_each_in_the_zone_friends_included_with_one_undo():
    arena = party_of(ansa=UNLEASHED, tesh=CAPTAIN)
    first, second, spared = officer(arena), officer(arena, defend=6), officer(arena)
    call(arena, name="Lightning Storm", weapon=2, zones=1)
    arena.attack("ansa", first, weapon=EFFECT, real="0", **in_zone(second, "tesh"))
    arena.answer(real="0")
    arena.answer(real="0")
    assert (arena.question.who, arena.question.title) == ("tesh", "Tesh: Defend against Fair (+2)")
    arena.answer(ATHLETICS, real="0")
    assert choose(arena, "Box 3").verdict == (
        "Officer: a hit of 2 shifts: box 2. "
        "Officer 2: defended with style, and a boost for Officer 2. "
        "Tesh: a hit of 3 shifts: box 3"
    )
    assert (health(arena, spared), state(arena, "tesh").stress) == ("Unhurt", {"physical": (3,)})
    arena.undo()
    assert (health(arena, first), state(arena, "tesh").stress) == ("Unhurt", {})


def test_an_effect_that_covers_no_zone_strikes_one_target():
    arena = arena_of(UNLEASHED)
    first, second = officer(arena), officer(arena)
    call(arena, weapon=2)
    assert arena.attack("ansa", first, weapon=EFFECT, **in_zone(second)).others == ()


def test_each_consequence_that_a_storm_deals_has_its_own_free_invoke():
    arena = arena_of(UNLEASHED)
    first, second, gone = (officer(arena) for _ in range(3))
    call(arena, weapon=3, zones=1)
    arena.attack("ansa", first, weapon=EFFECT, real="0", **in_zone(second, gone))
    arena.move("remove-foe", foe=gone)
    arena.answer(real="0")
    arena.answer(real="0")
    assert free_invokes(arena) == ["Officer’s mild consequence", "Officer 2’s mild consequence"]


def test_every_member_of_a_mob_takes_a_storms_whole_hit():
    arena = arena_of(UNLEASHED)
    mob = arena.add("mob", count=3, skill=3)  # two boxes each, and they defend at +5

    def storm(theirs):
        call(arena, weapon=2, zones=1)
        arena.attack("ansa", mob, weapon=EFFECT, real="+3")
        return arena.answer(real=theirs).verdict

    assert storm("0") == "A hit of 2 shifts: box 2 each"
    arena.hit(mob, shifts=2)
    assert health(arena, mob) == "2 of 3 standing, box 2"
    assert storm("+1") == "A hit of 2 shifts: all taken out"


# A stat line's Force


def witch(arena):
    foe = arena.add("supporting", name="Witch")
    arena.foe(foe).weapons = [Rated(name="Lightning", stats={"skill": 3, "threat": 5, "weapon": 2})]
    arena.foe(foe).skills = [Rated(name="Will", stats={"rating": 1})]
    return foe


def test_a_stat_lines_storm_needs_will_against_4_and_each_failure_gives_a_free_invoke():
    arena = party_of(ansa=CAPTAIN, tesh=JEDI)
    foe = witch(arena)
    for _ in range(2):
        attack = arena.attack(foe, "ansa", real="+2", **in_zone("tesh"))
    assert (attack.stage, attack.hit, attack.rows[0].shown) == ("done", False, "4")
    (drained,) = RULESET.encounter.panel(arena.fight).aspects
    assert (drained.text, drained.party) == ("Witch is Drained", 2)


def test_a_will_roll_that_fails_in_secret_leaves_a_hidden_aspect_until_one_fails_in_the_open():
    arena = arena_of()
    foe = witch(arena)
    hidden = []
    for in_secret in (1, 0, 1):
        arena.attack(foe, "ansa", real="-4", gm_only=in_secret)
        hidden += [aspect.hidden for aspect in RULESET.encounter.panel(arena.fight).aspects]
    assert hidden == [True, False, False]


def test_a_stat_line_that_passes_will_rolls_its_effect_and_throws_its_target():
    arena = arena_of()
    arena.attack(witch(arena), "ansa", moves=1, real="+3")
    arena.answer(real="-2")
    arena.answer(ATHLETICS, real="0")
    assert choose(arena, "Box 2").verdict == "A hit of 2 shifts: box 2, and moved 1 zone"


def test_a_stat_lines_odds_count_its_will_roll():
    arena = arena_of(CAPTAIN | {ATHLETICS: 3})
    (offer,) = arena.offers(witch(arena), "ansa").values()
    assert offer.chance == pytest.approx(31 / 81 * (6561 + 1107) / 2 / 6561)


def test_a_secret_stat_lines_difficulty_is_only_in_a_row_that_tells():
    arena = arena_of(shown=False)
    foe = witch(arena)
    attack = arena.attack(foe, "ansa", real="-4")
    assert [row.label for row in attack.rows if not row.tells] == ["Will of Witch"]
