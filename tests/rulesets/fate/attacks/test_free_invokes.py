"""Free invokes are spent once the dice are down. Ansa dodges at +1, and officers shoot at +4."""

from rulesets.fate.encounter.scene_aspects import own_state
from tests.rulesets.fate.attacks.arenas import (
    ATHLETICS,
    SHOOT,
    arena_of,
    choose,
    labels,
    officer,
    shoot,
    shot_at,
    state,
)
from tests.rulesets.fate.attacks.test_weaknesses import drain, on_offer
from tests.rulesets.fate.scenes import JEDI


def test_a_stat_line_spends_the_tags_on_drained_after_its_roll_and_undo_gives_them_back():
    arena = arena_of(JEDI)
    foe = officer(arena)
    drain(arena, "ansa", 2)
    shot_at(arena, foe, "-4", "0")
    choose(arena, "Invoke “Drained” to re-roll", real="-2")
    choose(arena, "Invoke “Drained” for +2")
    assert arena.question.title == "Absorb 3 shifts of physical stress"
    assert state(arena).invokes == {}
    arena.undo()
    assert state(arena).invokes == {"Drained": 2}


def test_a_tag_that_was_spent_before_the_roll_is_not_offered_after_it():
    arena = arena_of(JEDI)
    foe = officer(arena)
    drain(arena, "ansa", 1)
    shot_at(arena, foe, "-4", "0", **{on_offer(arena, foe, "ansa")[0]: 1})
    assert arena.question.title == "Absorb 1 shift of physical stress"


def test_a_defender_is_asked_only_if_its_free_invokes_could_make_up_the_gap():
    arena = arena_of(JEDI)
    foe = officer(arena)
    drain(arena, "ansa", 1)
    assert shoot(arena, foe, "+2", "0").waits_for == "ansa"  # 3 shifts, so a question of style
    shoot(arena, foe, "0", "0")
    assert choose(arena, "Invoke “Drained” for +2").verdict == "A miss"


def test_a_player_adds_an_npcs_tag_after_the_roll_and_can_still_invoke_their_own():
    arena = arena_of(npc=JEDI)
    drain(arena, "vex", 1)
    arena.attack("ansa", "vex", weapon=SHOOT, real="-4")
    arena.answer(ATHLETICS, real="0")
    assert choose(arena, "Invoke “Drained” for +2").verdict == "A tie, and a boost for Ansa"
    arena.amend("attack", "invoke", aspect="Never runs")
    assert arena.question.title == "Absorb 2 shifts of physical stress"
    assert state(arena, "vex").invokes == {}


def test_nothing_tells_of_a_hidden_npcs_tags_or_of_a_hidden_aspect():
    arena = arena_of(npc=JEDI, shown=False)
    drain(arena, "vex", 1)
    arena.move("add-aspect", text="Trap", invokes=1, hidden=1)
    arena.attack("ansa", "vex", weapon=SHOOT, real="-4")
    attack = arena.answer(ATHLETICS, real="0")
    assert attack.verdict == "A miss"
    assert not any(word in attack.model_dump_json() for word in ("Drained", "Trap"))


def test_a_stat_line_spends_the_scenes_free_invoke_and_its_own_boost_on_a_defence():
    arena = arena_of()
    foe = officer(arena)
    arena.move("edit-foe", foe=foe, boosts=1)
    arena.move("add-aspect", text="Smoke", invokes=1)
    shoot(arena, foe, "+1", "0")
    choose(arena, "Invoke a boost for +2")
    assert choose(arena, "Invoke “Smoke” for +2").verdict == "A miss"
    assert (own_state(arena.fight).aspects[0].foes, arena.foe(foe)["boosts"]) == (0, 0)
    arena.undo()
    assert (own_state(arena.fight).aspects[0].foes, arena.foe(foe)["boosts"]) == (1, 1)


def test_a_tag_that_comes_or_goes_while_an_attack_waits_does_not_change_who_is_asked():
    arena = arena_of(JEDI)
    foe = officer(arena)
    shot_at(arena, foe, "-2", "0")
    drain(arena, "ansa", 1)
    assert arena.question.who == "ansa"
    shot_at(arena, foe, "-2", "0")
    arena.do("ansa", "remove-aspect", aspect="Drained")
    assert labels(arena) == ["Let it stand"]
