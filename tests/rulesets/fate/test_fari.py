"""Fari's sheets: their translations, and blocks that have no plain place."""

from pathlib import Path

import pytest

from rulesets import get_ruleset
from rulesets.fate.importers import fari_words
from rulesets.fate.models import Skill
from tests.rulesets.core.importing.samples import read, said, totals

INPUTS = Path(__file__).parents[2] / "inputs"


def sheet(*sections, **how):
    """A section is its label and then its blocks: a type, a label, a value and perhaps `meta`."""
    names = ("type", "label", "value", "meta")
    written = [
        {"label": label, "blocks": [dict(zip(names, block, strict=False)) for block in blocks]}
        for label, *blocks in sections
    ]
    return read({"name": "Ivo", "version": 4, "pages": [{"sections": written}]}, **how)


def held(done):
    return dict(done.file.traits)


def report(done):
    return " ".join(remark.text for remark in done.remarks)


@pytest.mark.parametrize(
    ("name", "concept", "trouble"),
    [
        ("fari-trouble.json", "Tug pilot", "Owes everyone"),
        ("fari-german.json", "Schlepperpilot", "Hohe Schulden"),
    ],
)
def test_the_high_concept_and_trouble_are_known_by_their_other_labels(name, concept, trouble):
    done = read((INPUTS / name).read_bytes())
    aspects = {trait for trait in held(done) if trait.startswith("aspect:")}
    assert aspects == {f"aspect:high-concept:{concept}", f"aspect:trouble:{trouble}"}
    assert not said(done, "guessed")


@pytest.mark.parametrize(
    "words",
    [
        "ASPEKTE|KONZEPT|DILEMMA|Beziehung|Stunts & Extras|Stunt #1|Fatepunkte|Fertigkeiten|Kraft",
        "Aspectos|Concepto Principal|Complicación|Aspecto libre|"
        "Proezas|Proeza #1|Puntos de Destino|Habilidades|Físico",
        "Aspects|concept|PROBLèME|autre aspect|"
        "prouesses &amp; Extras|prouesse N°2|points fate|Compétences|Physique",
        "ASPETTI|CONCETTO BASE|PROBLEMA|ALTRI ASPETTI|"
        "TALENTI|TALENTO #1|Punti Fato|ABILITA'|FISICO",
        "Aspekty|Koncepcja ogólna|Problem|inny ASPEKT|"
        "Sztuczki i atuty|sztuczka #1|punkty losu|umiejętności|Budowa",
        "Aspectos|Conceito|Dificuldade|Relações|"
        "Façanhas|façanha #1|pontos de destino|perícias|vigor",
        "Aspect'LER|High Concept|Trouble (BELA)|SERBEST Aspect|"
        "Stunt'laR|Stunt #1|Fate PUANLARI|Skill'LER|Beden",
    ],
    ids=["de", "es", "fr", "it", "pl", "pt", "tr"],
)
def test_a_translated_sheet_is_read_as_the_english_one(words):
    aspects, concept, trouble, other, stunts, stunt, points, skills, physique = words.split("|")
    done = sheet(
        (aspects, ("Text", concept, "Pilot"), ("Text", trouble, "Debts"), ("Text", other, "Loyal")),
        (stunts, ("Text", stunt, "Hot Hands: +2 in a chase.")),
        ("", ("PointCounter", points, "2", {"max": "3"})),
        (skills, ("Skill", physique, "3")),
    )
    assert held(done) == {
        "aspect:high-concept:Pilot": 1,
        "aspect:trouble:Debts": 1,
        "aspect:other:Loyal": 1,
        "stunt:custom:Hot Hands": 1,
        "skill:physique": 3,
    }
    assert (done.file.play, done.file.story) == ({"fate_points": 2}, "")
    assert totals(done)["derived:physical-stress"] == 4
    assert not said(done, "guessed")


def test_every_skill_has_its_translations_and_no_word_stands_for_two():
    table = fari_words._words()["skills"]
    assert table.keys() == get_ruleset("fate").stock.of(Skill).keys()
    for key, names in table.items():
        assert {fari_words.translated_skill(name.upper()) for name in names} == {f"skill:{key}"}


def test_a_translated_skill_is_reported_and_can_be_matched_to_another():
    skills = ("Fertigkeiten", ("Skill", "Wissen", "2"))
    assert said(sheet(skills), "renamed") == "“Wissen” is Lore."
    assert held(sheet(skills, matches={"skill:wissen": "skill:crafts"})) == {"skill:crafts": 2}


@pytest.mark.parametrize(
    ("block", "ratings"),
    [
        (("Skill", "Fight", "Good (+3)"), {"skill:fight": 3}),
        (("Skill", "Fight +3", ""), {"skill:fight": 3}),
        (("Text", "Fight:", "+3"), {"skill:fight": 3}),
        (("Skill", "+2 Skills: Shoot, Will", ""), {"skill:shoot": 2, "skill:will": 2}),
        (("Skill", "Great (+4)", "Shoot"), {"skill:shoot": 4}),
        (("Text", "Fair", "Shoot<br>Wille"), {"skill:shoot": 2, "skill:will": 2}),
        (("Skill", "+5 Skills:", "5"), {}),
    ],
)
def test_a_rating_may_be_in_the_label_or_the_value(block, ratings):
    done = sheet(("Skills", block))
    assert (held(done), done.file.story) == (ratings, "")


@pytest.mark.parametrize(
    ("section", "block", "note"),
    [
        ("Skills", ("Skill", "Fight", "d8"), "Fight: d8"),
        ("Skills", ("Skill", "Fight", "2 (4 with a knife)"), "Fight: 2 (4 with a knife)"),
        ("Skills", ("Skill", "", "3"), "Skills: 3"),
        ("Ominaisuudet", ("Text", "Ydinkäsite", "Lentäjä"), "Ydinkäsite: Lentäjä"),
        ("Aspects and consequences", ("Text", "Mild", "Sprained"), "Mild: Sprained"),
        ("Stunts & Extras", ("Text", "Extra #1", "A droid"), "Extra #1: A droid"),
        ("Fate Points", ("PointCounter", "Boosts", "1", {"max": "5"}), "Boosts: 1 of 5"),
        ("Conditions", ("Text", "Doomed", None, {"checked": True}), "Doomed: ticked"),
        ("Stress", ("SlotTracker", "Mental", [False, True]), "Mental, boxes ticked: 2"),
        ("Stress", ("SlotTracker", "Mental", [{"checked": True}]), "Mental, boxes ticked: 1"),
        ("", ("Image", "Face", "data:" + "A" * 200_000), "Face: a picture, which is left out"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_block_with_no_place_is_kept_as_a_note_and_reported(section, block, note):
    done = sheet((section, block))
    assert (held(done), done.file.play, done.file.story) == ({}, {}, note)
    assert note in report(done)


@pytest.mark.parametrize(
    ("section", "block", "traits"),
    [
        ("ID", ("Text", "High Concept", "Pilot"), ["aspect:high-concept:Pilot"]),
        ("Aspects", ("Text", "Drama", "Debts"), ["aspect:other:Debts"]),
        ("Scene aspects", ("Text", "Aspect", "On fire"), ["aspect:other:On fire"]),
        (
            "Aspects",
            ("Text", "Aspects", "Loyal<br>Loud"),
            ["aspect:other:Loyal", "aspect:other:Loud"],
        ),
        (
            "Aspects",
            ("Text", "Ship’s trouble", "Leaks"),
            ["extra:starship", "extra-aspect:starship:Leaks"],
        ),
        ("Aspects", ("Text", "Wanted on Corellia", ""), []),
        ("Gear", ("Text", "Stunt", "Hot Hands"), ["stunt:custom:Hot Hands"]),
        ("Stunts", ("Text", "Hot Hands", ""), ["stunt:custom:Hot Hands"]),
        (
            "Stunts",
            ("Text", "", "Hot: fast.<br>Cold: calm."),
            ["stunt:custom:Hot", "stunt:custom:Cold"],
        ),
        ("Skills", ("Skill", "Guns", "1"), ["extra:starship", "extra-skill:starship/guns"]),
        ("Skills", ("Skill", "+3 Skills: Will", "1"), ["skill:will"]),
    ],
    ids=lambda value: str(value)[:24],
)
def test_what_is_placed_by_a_guess_says_so(section, block, traits):
    done = sheet((section, block))
    assert held(done) == dict.fromkeys(traits, 1)
    assert said(done, "guessed")


def test_a_ships_stealth_is_not_its_pilots():
    done = sheet(("Skills", ("Skill", "Stealth", "1")), ("Ship", ("Skill", "Stealth", "3")))
    assert held(done) == {
        "skill:stealth": 1,
        "extra:starship": 1,
        "extra-skill:starship/stealth": 3,
    }


def test_a_separator_may_head_a_part_of_one_long_section():
    done = sheet(("Sheet", ("Separator", "Stunts", None), ("Text", "Hot Hands", "Fast.")))
    assert held(done) == {"stunt:custom:Hot Hands": 1}


def test_a_second_high_concept_or_stunt_of_one_name_loses_no_text():
    done = sheet(
        ("Aspects", ("Text", "High Concept", "Pilot"), ("Text", "High Concept", "Cook")),
        ("Stunts", ("Text", "Knack", "With engines."), ("Text", "Knack", "With soup.")),
    )
    assert held(done) == {"aspect:high-concept:Pilot": 1, "stunt:custom:Knack": 1}
    assert done.file.notes == {"stunt:custom:Knack": "With engines."}
    assert done.file.story == "High Concept: Cook\nKnack: With soup."


def test_a_refresh_counter_beside_the_fate_points_is_compared_and_not_taken_for_them():
    counters = [("PointCounter", "Fate Points", "1"), ("PointCounter", "Refresh", "2")]
    done = sheet(("Fate Points", *counters))
    assert done.file.play == {"fate_points": 1}
    assert said(done, "differs") == "Refresh: the source has 2; here it is 3."
