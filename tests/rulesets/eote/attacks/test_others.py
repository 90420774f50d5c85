"""Blast and Auto-Fire. A frag grenade deals 8, with Blast 6, and a heavy rifle 10."""

import pytest

from tests.rulesets.eote.scenes import armed, play_of, pool_of, skirmish


def grenade(real):
    """Thrown at the rival "1", with soak 4. The rival "2" has soak 3."""
    arena = skirmish(carrying=["weapon:frag-grenade"])
    for name, soak in (("Ann", 4), ("Bo", 3)):
        arena.add("rival", name=name, soak=soak)
    arena.attack("me", "1", real=real)
    arena.amend("attack", "spend", buy="quality:blast")
    return arena


def wounds(arena):
    return arena.foe("1")["wounds"], arena.foe("2")["wounds"], play_of(arena, "pal").wounds


def test_a_blast_deals_its_rating_and_the_successes_to_those_ticked_friends_included():
    arena = grenade("2s 2a")
    attack = arena.answer(**{"caught-2": 1, "caught-pal": 1})
    assert wounds(arena) == (10 - 4, 8 - 3, 8 - 2)
    assert attack.verdict == "6 wounds; Bo: 5 wounds; Zev: 6 wounds"
    arena.undo()
    assert wounds(arena) == (0, 0, 0)


def test_after_a_miss_a_blast_deals_its_rating_to_the_target_too():
    arena = grenade("1f 3a")
    attack = arena.answer(**{"caught-2": 1})
    assert (wounds(arena), attack.hit) == ((2, 3, 0), False)
    assert attack.verdict == "Miss; 2 wounds; Bo: 3 wounds"


def test_a_later_purchase_neither_asks_again_nor_deals_the_blast_twice():
    arena = grenade("1s 4a")
    arena.answer(**{"caught-2": 1})
    assert arena.amend("attack", "spend", buy="hinder").stage == "done"
    assert wounds(arena) == (5, 4, 0)


def test_someone_who_leaves_before_the_blast_is_settled_is_passed_over():
    arena = grenade("1s 2a")
    arena.move("remove-foe", foe="2")
    assert arena.answer(**{"caught-2": 1}).verdict == "5 wounds"


def test_a_blast_tells_nothing_of_a_secret_bystanders_soak():
    arena = grenade("1s 2a")
    arena.move("set-up", numbers_shown=0)
    attack = arena.answer(**{"caught-2": 1})
    assert attack.verdict == "Hurt; Bo: hurt"
    assert [row.tells for row in attack.rows if "Bo" in row.label] == ["2", "2"]


def test_the_rest_of_a_minion_group_take_the_blast_once():
    arena = skirmish(carrying=["weapon:frag-grenade"])
    group = arena.add("minions", count=4, soak=3, threshold=5)
    arena.attack("me", group, real="1s 2a")
    arena.amend("attack", "spend", buy="quality:blast")
    assert arena.answer(**{f"caught-{group}": 1}).verdict == "10 wounds; 1 minion down"


def test_with_typed_numbers_a_blast_gives_only_its_damage():
    arena = skirmish(carrying=["weapon:frag-grenade"])
    arena.attack("me", real="1s 2a")
    attack = arena.amend("attack", "spend", buy="quality:blast")
    assert (attack.rows[-1].label, attack.rows[-1].shown) == ("Blast", "7")


def test_an_enemys_stun_grenade_catches_the_party():
    arena = skirmish()
    arena.attack(armed(arena, damage=8, blast=8, stun=1), "me", real="1s 2a")
    arena.answer("quality:blast")
    arena.answer(**{"caught-pal": 1})
    assert (play_of(arena, "me").strain, play_of(arena, "pal").strain) == (7, 7)


def test_auto_fire_at_several_meets_the_best_defense_and_asks_who_takes_each_hit():
    arena = skirmish({"attribute:brawn": 3}, ["weapon:heavy-blaster-rifle"])
    arena.add("rival", soak=4, threshold=30)
    arena.add("rival", soak=5, defense=2)
    assert pool_of(arena, "me", "1", **{"sweep-2": 1}) == "gggp"
    chosen = {"use-auto-fire": 1, "sweep-2": 1}
    assert pool_of(arena, "me", "1", **chosen) == "gggppkk"
    arena.attack("me", "1", real="1s 4a", **chosen)
    for who in "21":
        arena.amend("attack", "spend", buy="quality:auto-fire")
        arena.answer(who)
    assert wounds(arena) == (7 + 7, 6, 0)


@pytest.mark.parametrize(("switch", "pool", "taken"), [(0, "yyyyp", 5), (1, "yyyypp", 10)])
def test_an_enemys_auto_fire_is_a_step_harder_and_buys_a_hit(switch, pool, taken):
    arena = skirmish()
    rival = armed(arena, auto_fire=1)
    assert pool_of(arena, rival, "me", **{"use-auto-fire": switch}) == pool
    arena.attack(rival, "me", real="1s 2a", **{"use-auto-fire": switch})
    arena.finish()
    assert play_of(arena, "me").wounds == taken
