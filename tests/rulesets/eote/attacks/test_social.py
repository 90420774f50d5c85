"""Nobody's Fool and Intimidating, against those who charm, coerce or deceive their holder."""

from tests.rulesets.eote.scenes import play_of, pool_of, skirmish

COERCION = "social/coercion"


def facing_a_rival(traits):
    """It rolls yyg."""
    arena = skirmish(traits)
    arena.add("rival", rating=3, skill=2)
    return arena


def test_nobodys_fool_upgrades_three_skills_once_a_rank_and_no_attack():
    arena = facing_a_rival({"talent:nobodys-fool": 2})
    for skill in ("charm", "coercion", "deception"):
        assert pool_of(arena, "1", "me", f"social/{skill}") == "yygrr"
    assert pool_of(arena, "1", "me", COERCION, social_difficulty=1) == "yygrp"
    assert pool_of(arena, "pal", "me", COERCION) == "ggrr"
    assert pool_of(arena, "1", "me") == "yygp"
    assert list(arena.offers("1", "pal")) == ["0"]
    attack = arena.attack("1", "me", weapon=COERCION, real="1s")
    assert (attack.verdict, attack.is_attack, attack.hurt) == ("It works", False, False)


def test_intimidating_is_asked_before_coercion_and_costs_a_strain_an_upgrade():
    arena = facing_a_rival({"talent:intimidating": 2, "talent:dodge": 1})
    assert list(arena.offers("1", "me")) == ["0", COERCION]
    arena.attack("1", "me", weapon=COERCION, real="1s")
    keys = [choice.key for choice in arena.question.choices]
    assert keys == ["intimidating:2", "intimidating:1", "stand"]
    arena.answer("intimidating:2")
    assert (str(arena.question.choices[0].pool.shown), play_of(arena, "me").strain) == ("yygrr", 2)
    assert arena.answer(real="1f").verdict == "It does not work"


def test_intimidating_does_not_answer_a_shot():
    arena = facing_a_rival({"talent:intimidating": 2})
    assert arena.attack("1", "me", real="1f").verdict == "Miss"
