"""Archives and account exports as jobs, from the pages."""

import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from characters.exchange.archive import file
from characters.exchange.archive.writing import export_campaign
from characters.jobs import running
from characters.models import Campaign, Discard, Job
from characters.operations import account_deletion, campaigns
from characters.operations.archive_rows import ArchiveRows
from rulesets.core import BadInput
from tests.characters.exchange.archive.moving import crowd
from tests.characters.exchange.archive.test_refusals import census
from tests.characters.exchange.archive.test_unfinished import Killed
from tests.jobs import do_jobs, skip_the_wait
from tests.world import client_for


def ask_for_export(world):
    client = client_for(world.gm)
    reply = client.post(reverse("campaign-archive", args=[world.campaign.pk]))
    assert reply.url == Job.objects.get().get_absolute_url()
    return client


def downloaded(client):
    return client.get(reverse("job-download", args=[Job.objects.get().pk])).getvalue()


def send(world):
    crowd(world)
    packed = SimpleUploadedFile("a.gz", file.pack(export_campaign(world.campaign.pk)))
    client_for(world.outsider).post(reverse("import-campaign"), {"file": packed, "background": 1})


def kill_one_try(monkeypatch):
    def killed(self):
        raise Killed

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(ArchiveRows, "_ledger", killed)
        running.carry_out(running.take(running.due()))
    skip_the_wait()


def test_an_export_must_be_fetched_before_its_campaign_is_deleted_and_then_outlives_it(world):
    client = ask_for_export(world)
    path = reverse("delete-campaign", args=[world.campaign.pk])
    assert "still being made" in client.post(path, {"confirmation": world.campaign.name}).text
    with pytest.raises(BadInput, match="still being made"):
        account_deletion.delete_account(world.gm)
    do_jobs()
    assert "not downloaded" in client.post(path, {"confirmation": world.campaign.name}).text
    with pytest.raises(BadInput, match="not downloaded"):
        account_deletion.delete_account(world.gm)
    downloaded(client)
    client.post(path, {"confirmation": world.campaign.name})
    assert not Campaign.objects.exists()
    assert file.read_archive(downloaded(client)).campaign.name == world.campaign.name
    page = client.get(Job.objects.get().get_absolute_url()).text
    assert "has since been deleted" in page and "Go back" not in page


def test_an_export_asked_for_again_is_fresh_unless_the_first_still_waits(world):
    client = ask_for_export(world)
    first = Job.objects.get().get_absolute_url()
    path = reverse("campaign-archive", args=[world.campaign.pk])
    assert client.post(path).url == first
    do_jobs()
    Campaign.objects.update(name="Renamed")
    second = client.post(path).url
    do_jobs()
    assert file.read_archive(client.get(f"{second}download/").getvalue()).campaign.name == "Renamed"


def test_a_zip_is_told_from_an_archive(world):
    zipped = io.BytesIO(client_for(world.gm).get(reverse("account-export")).getvalue())
    reply = client_for(world.gm).post(reverse("import-campaign"), {"file": zipped})
    assert "This is a zip" in reply.text


def test_someone_who_is_no_longer_a_gm_when_the_job_runs_gets_no_archive(world):
    ask_for_export(world)
    campaigns.hand_over(world.gm_access, world.player.pk)
    do_jobs()
    job = Job.objects.get()
    assert job.has_failed and not job.pieces.exists()


def test_an_account_export_says_which_campaign_it_lacks(world, monkeypatch):
    monkeypatch.setattr(file, "MAX_BYTES", 100)
    client = client_for(world.gm)
    page = client.post(reverse("account-export")).url
    do_jobs()
    assert f"but without {world.campaign}" in client.get(page).text
    assert zipfile.ZipFile(io.BytesIO(downloaded(client))).namelist()[-1].endswith("left-out.txt")


def test_an_import_whose_worker_is_killed_is_done_once_by_the_next(world, monkeypatch):
    send(world)
    kill_one_try(monkeypatch)
    do_jobs()
    campaign = world.outsider.memberships.get().campaign
    assert Job.objects.get().outcome["link"] == reverse("campaign-characters", args=[campaign.pk])
    assert Campaign.objects.count() == 2 and not Discard.objects.exists()


def test_an_import_that_is_killed_every_time_fails_and_leaves_nothing(world, monkeypatch):
    send(world)
    before = census()
    for _ in range(3):
        kill_one_try(monkeypatch)
    do_jobs()
    assert Job.objects.get().has_failed and census() == before
