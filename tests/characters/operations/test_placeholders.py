"""A character whose history names a trait that the rules lack."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from characters import access
from characters.exchange.archive.writing import write_archive
from characters.exchange.character_file import export_character
from characters.models import Character, LedgerEntry
from characters.operations import rules, undoing
from characters.operations.character_import import import_character
from characters.queries.audit import audit
from rulesets.core.file import parse_character
from rulesets.core.homebrew import with_entries
from rulesets.core.replay import replay
from tests.rulesets.core.importing.test_own_files import EDGE, HOMEBREW, ORRA, TIDE
from tests.world import World, account, build_of, client_for

pytestmark = pytest.mark.django_db


@pytest.fixture
def orra():
    return import_character(account("ana"), ORRA)


def standing(character):
    build = build_of(character)
    return dict(build.unknown), build.balances["xp"]


def test_it_is_imported_with_its_receipt_and_shown_as_not_in_these_rules(orra):
    assert standing(orra) == ({TIDE: 1}, 25)
    assert audit() == (1, [])
    client = client_for(orra.owner)
    assert f"These rules have no {TIDE}" in client.get(orra.get_absolute_url()).text
    assert "Tide caller" in client.get(reverse("history", args=[orra.pk])).text


def test_its_export_checks_and_imports_to_the_same_sheet(orra):
    file = parse_character(export_character(orra))
    verdict = replay(EDGE, file)
    assert (verdict.legal, verdict.build.unknown, verdict.build.balances["xp"]) == (
        True,
        {TIDE: 1},
        25,
    )
    assert standing(import_character(orra.owner, file)) == ({TIDE: 1}, 25)


def test_undoing_it_returns_what_was_paid_and_that_exports_too(orra):
    bought = orra.entries.get(kind=LedgerEntry.Kind.ADVANCE)
    undoing.undo(access.to_character(orra.owner, orra.pk), bought.sequence)
    assert standing(orra) == ({}, 30)
    assert standing(import_character(orra.owner, parse_character(export_character(orra)))) == (
        {},
        30,
    )
    assert audit() == (2, [])


def test_it_comes_alive_when_the_homebrew_is_added(orra):
    before = build_of(orra)
    theirs = access.to_character(orra.owner, orra.pk)
    rules.revise(theirs, with_entries(before.rules, HOMEBREW), "", orra.own_rules_id)
    after = build_of(orra)
    wounds = "derived:wound-threshold"
    assert (after.rank(TIDE), standing(orra)) == (1, ({}, 25))
    assert after.values[wounds].shown == before.values[wounds].shown + 2
    assert audit() == (1, [])


def test_the_gm_is_told_of_it_and_it_travels_in_the_campaigns_archive():
    world = World("eote")
    character = import_character(
        world.player, ORRA, access.to_campaign(world.player, world.campaign.pk)
    )
    request = character.requests.get()
    assert TIDE in client_for(world.gm).get(request.get_absolute_url()).text
    world.approve(request)
    packed = io.BytesIO()
    write_archive(world.campaign.pk, packed)
    archive = SimpleUploadedFile("ashes.campaign.json.gz", packed.getvalue())
    client_for(world.outsider).post(reverse("import-campaign"), {"file": archive})
    assert [standing(one) for one in Character.objects.all()] == [({TIDE: 1}, 25)] * 2
    assert audit() == (2, [])
