"""Party PDFs and data sets, asked for on their pages."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from characters.models import Character, Job, RulesRevision
from characters.operations import campaigns
from tests.characters.exchange.printing.test_pages import with_secret, words
from tests.jobs import do_jobs
from tests.rulesets.core.importing.samples import DATA_SET, zipped
from tests.world import World, client_for


def print_party(world, user, **fields):
    url = reverse("campaign-print", args=[world.campaign.pk])
    return client_for(user).post(url, {"picked": "1"} | fields)


def test_the_party_is_printed_by_a_job_with_just_the_askers_secrets(world):
    own = with_secret(world.active(name="Own Hero"), "An informer.")
    other = with_secret(world.active(owner=world.fellow, name="Other Hero"), "A droid.")
    page = print_party(world, world.player, sheet=[own.pk, other.pk], secrets="on").url
    do_jobs()
    assert "The PDF of 2 sheets" in client_for(world.player).get(page).text
    printed = words(client_for(world.player).get(f"{page}download/").getvalue())
    assert "Other Hero" in printed and "An informer." in printed and "A droid." not in printed


def test_printing_nothing_is_refused_on_the_form(world):
    world.active()
    assert "Choose at least one" in print_party(world, world.gm).text
    assert not Job.objects.exists()


def test_a_sheet_hidden_while_the_job_waits_is_not_printed(world):
    hero = world.active()
    page = print_party(world, world.fellow, sheet=hero.pk).url
    Character.objects.update(visibility=Character.Visibility.PRIVATE)
    do_jobs()
    assert "no longer here" in client_for(world.fellow).get(page).text


def test_a_player_removed_while_the_job_waits_gets_nothing(world):
    page = print_party(world, world.fellow, sheet=world.active().pk).url
    campaigns.remove_member(world.gm_access, world.fellow.pk)
    do_jobs()
    assert "no longer have access" in client_for(world.fellow).get(page).text
    assert client_for(world.fellow).get(f"{page}download/").status_code == 404


def test_a_data_set_is_added_by_its_job_and_not_by_the_request(db):
    world = World("eote")
    fields = {"file": SimpleUploadedFile("data.zip", zipped(DATA_SET)), "background": "1"}
    gm = client_for(world.gm)
    page = gm.post(reverse("campaign-data-set", args=[world.campaign.pk]), fields).url
    assert RulesRevision.objects.count() == 1
    do_jobs()
    assert RulesRevision.objects.count() == 3  # the campaign's two, and the kept set's
    assert "9 entries are now in" in gm.get(page).text and "Marsher" in gm.get(page).text
