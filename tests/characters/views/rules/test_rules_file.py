import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import RulesRevision
from rulesets.core.file import MAX_BYTES
from tests.characters.views.rules.homebrew_forms import Gm
from tests.world import World

PODRACING = {"name": "Podracing", "attribute": "mechanical"}


def offer(gm, content, take="all"):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    typed = {"file": SimpleUploadedFile("rules.json", data), "take": take}
    return gm.review(gm.url("rules-load"), typed)


def rules_file(*homebrew, **rest):
    entries = [{"kind": kind, "entry": entry} for kind, entry in homebrew]
    return {"holosheet_rules": 1, "ruleset": "d6", "homebrew": entries} | rest


def power(key, *needs):
    return "power", {"key": key, "name": key.title(), "needs": needs}


@pytest.fixture
def exported(world):
    gm = Gm(world)
    gm.set(skill_dice=9)
    gm.brew("skill", PODRACING)
    gm.bans(ban="species:wookiee")
    response = gm.client.get(gm.url("rules-export"))
    assert "ashes-of-karrow-reach-rules.json" in response["Content-Disposition"]
    return response.content


def test_another_campaign_loads_the_same_rules(exported):
    gm = Gm(World())
    gm.confirm(gm.url("rules-load"), offer(gm, exported))
    assert gm.client.get(gm.url("rules-export")).content == exported


def test_loading_keeps_homebrew_that_the_file_lacks(exported):
    gm = Gm(World())
    gm.brew("gear", {"name": "Sabacc deck"})
    gm.bans(ban=["gear:house-sabacc-deck", "skill:dodge"])
    gm.confirm(gm.url("rules-load"), offer(gm, exported))
    assert [entry.name for entry in gm.rules.homebrew] == ["Sabacc deck", "Podracing"]
    assert gm.rules.banned == {"gear:house-sabacc-deck", "species:wookiee"}


def test_the_homebrew_can_be_taken_alone(exported):
    gm = Gm(World())
    gm.confirm(gm.url("rules-load"), offer(gm, exported, "homebrew"))
    assert (len(gm.rules.homebrew), gm.rules.options.skill_dice, gm.rules.banned) == (1, 7, set())


def test_a_file_saved_again_as_utf_16_loads(exported):
    gm = Gm(World())
    assert "Podracing" in offer(gm, exported.decode().encode("utf-16")).text


def test_as_many_entries_as_the_limit_allows_load_and_are_shown_in_pages(world):
    gm = Gm(world)
    gear = [("gear", {"key": f"crate-{n}", "name": f"Crate {n}"}) for n in range(5_000)]
    preview = offer(gm, rules_file(*gear))
    assert "And 4,960 more" in preview.text
    gm.confirm(gm.url("rules-load"), preview)
    assert "1 to 50 of 5,000" in gm.client.get(gm.url("homebrew")).text
    refused = gm.review(gm.url("homebrew-entry", "skill"), PODRACING)
    assert "the limit is 5,000" in refused.text


REFUSALS = {
    "The file is empty": b"",
    "may be cut off": b'{"holosheet_rules": 1, "rules',
    "limit of 10 MB": b" " * (MAX_BYTES + 1),
    "levels deep": b"[" * 5000,
    "not a Holosheet rules file": [1],
    "a character file": {"format": 1, "ruleset": "d6"},
    "newer Holosheet": rules_file(holosheet_rules=2),
    "not for Star Wars D6": rules_file(ruleset="fate"),
    "options.skill_dice": rules_file(options={"skill_dice": 900}),
    "no content of the kind": rules_file(("droid", {})),
    "cannot be homebrew": rules_file(("attribute", {"key": "luck", "name": "Luck", "short": "L"})),
    "its key must be": rules_file(power("Ebb")),
    "does not exist": rules_file(power("ebb", "flow")),
    "has an empty row": rules_file(power("ebb", "")),
    "cannot name itself": rules_file(power("ebb", "ebb")),
    "run in a circle": rules_file(power("ebb", "flow"), power("flow", "ebb")),
    "chain of over 30": rules_file(power("p0"), *(power(f"p{n + 1}", f"p{n}") for n in range(30))),
    "power:ebb twice": rules_file(power("ebb"), power("ebb")),
    "have no skill:nonsense": rules_file(banned=["skill:nonsense"]),
    "holds a NUL": rules_file(("gear", {"key": "a", "name": "\x00"})),
}


@pytest.mark.parametrize("words", REFUSALS)
def test_a_bad_file_is_refused_with_its_cause(world, words):
    response = offer(Gm(world), REFUSALS[words])
    assert words in response.context["form"].non_field_errors()[0]
    assert RulesRevision.objects.count() == 1


@pytest.mark.parametrize(("packed", "words"), [("", "Choose a file"), ("AAAA", "arrive whole")])
def test_a_missing_file_is_asked_for(world, packed, words):
    gm = Gm(world)
    assert words in gm.review(gm.url("rules-load"), {"packed": packed}).text
