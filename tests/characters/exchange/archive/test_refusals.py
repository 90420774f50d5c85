import copy
import gzip
import json
from random import Random

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.urls import reverse

from characters.exchange.archive import file
from characters.queries.audit import audit
from rulesets.core import BadInput
from tests.characters.exchange.archive.moving import crowd, exported, imported
from tests.world import client_for


def census():
    models = apps.get_app_config("characters").get_models()
    bookkeeping = ("RateCount", "Job", "JobPiece", "Notice")
    return {m.__name__: m.objects.count() for m in models if m.__name__ not in bookkeeping}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b'{"format": 1}', "a character file, not a campaign"),
        (gzip.compress(b"[]"), "not a Holosheet campaign archive"),
        (gzip.compress(b'{"holosheet_campaign": 1}')[:-9], "cut off"),
        (gzip.compress(b'{"holosheet_campaign": 1}')[:-8] + bytes(8), "damaged"),
        (gzip.compress(b'{"holosheet_campaign": 3}'), "from a newer Holosheet"),
        (gzip.compress(b"[" * 9000), "nests"),
    ],
    ids=["empty", "character", "other", "cut", "damaged", "newer", "deep"],
)
def test_a_wrong_file_is_refused_with_its_cause(world, data, cause):
    before = census()
    sent = {"file": SimpleUploadedFile("campaign.gz", data)}
    assert cause in client_for(world.gm).post(reverse("import-campaign"), sent).text
    assert census() == before


def test_a_campaign_too_large_to_import_is_not_exported(world, monkeypatch):
    monkeypatch.setattr(file, "MAX_BYTES", 100)
    path = reverse("campaign-archive", args=[world.campaign.pk])
    assert "does not fit in an archive" in client_for(world.gm).get(path, follow=True).text


def changed(document, path, value):
    place = document = copy.deepcopy(document)
    for step in path[:-1]:
        place = place[step]
    place[path[-1]] = value
    return document


def test_a_forged_archive_is_refused_and_creates_nothing(world):
    crowd(world)
    sound = exported(world.campaign)
    stranger = str(world.active(name="Stranger").pk)
    undo = next(n for n, entry in enumerate(sound["ledger"]) if entry["reverses"])
    forgeries = [
        (("rolls", 0, "character"), stranger, "missing character"),
        (("characters", 2, "parent"), stranger, "missing character"),
        (("characters", 1, "id"), sound["characters"][0]["id"], "same character twice"),
        (("characters", 0, "sheet", "traits"), [["skill:blaster", "9D"]], "the ledger gives"),
        (("characters", 0, "sheet", "play"), {"cheat": 1}, "play.cheat"),
        (("characters", 0, "sheet", "portrait"), "AAAA", "picture"),
        (("ledger", undo, "amounts"), {"cp": 99}, "more than was paid"),
        (("ledger", undo, "reverses"), sound["ledger"][0]["id"], "undoes nothing"),
        (("ledger", 0, "amounts"), {"xp": 1}, "no currency"),
        (("requests", 0, "status"), "pending", "cannot still be waiting"),
        (("revisions", 1, "homebrew"), [7], "homebrew that is missing"),
        (("revisions", 0, "previous"), sound["revisions"][2]["id"], "missing rules revision"),
        (("attendance", 0), sound["attendance"][1], "twice"),
        (("journal", 0, "kind"), "recipe", "no entries of that kind"),
        (("campaign", "encounter", "encounter", "foes", 0, "kind"), "dragon", "makes no sense"),
        (("campaign", "encounter", "encounter", "foes", 0, "stats"), {"level": 99}, "impossible"),
    ]
    before = census()
    for path, value, cause in forgeries:
        with pytest.raises(BadInput, match=cause):
            imported(world.outsider, changed(sound, path, value))
    assert census() == before


def places(value, path=()):
    if isinstance(value, dict | list):
        for step, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, step)
            yield from places(part, (*path, step)) if step not in ("options", "data") else ()


ODD = (None, True, -1, 0, 7, 10**30, 1e999, "", "x", "x" * 500, [], {}, ["x"], {"x": 1})
PAGES = ("campaign", "campaign-table", "campaign-sessions", "campaign-timeline", "campaign-rules")


def test_an_archive_damaged_at_random_is_refused_or_works(world):
    crowd(world)
    sound = exported(world.campaign)
    dice = Random(1)
    client = client_for(world.outsider)
    everywhere = list(places(sound))
    for _ in range(40):
        damaged = changed(sound, dice.choice(everywhere), dice.choice(ODD))
        text = json.dumps(damaged).replace("Infinity", "1e999")
        with transaction.atomic():
            sent = {"file": SimpleUploadedFile("campaign.json", text.encode())}
            before = census()
            reply = client.post(reverse("import-campaign"), sent)
            if reply.status_code == 200:
                assert reply.context["form"].errors and census() == before
            else:
                campaign = world.outsider.memberships.get().campaign
                paths = [reverse(page, args=[campaign.pk]) for page in PAGES]
                assert all(client.get(path).status_code == 200 for path in paths)
                assert audit()[1] == []
            transaction.set_rollback(True)
