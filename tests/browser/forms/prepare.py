"""The forms of the Prepare tab."""

from django.urls import reverse

from characters.operations.encounter import move
from rulesets.core.play import Params
from tests.browser.forms.filling import Form, after, of_campaign, upload
from tests.prepared import adversary, bouncer, guarded_dock, library_file

PREPARE = of_campaign("campaign-prepare")


def encounter_page(stage):
    return reverse("saved-encounter", args=[stage.campaign.pk, guarded_dock(stage).pk])


def adversary_page(stage):
    return reverse("adversary", args=[stage.campaign.pk, adversary(stage).pk])


def under_way(stage):
    guarded_dock(stage)
    move(stage.gm_access, "start", Params())


FORMS = [
    Form(
        "prepare/overview.html",
        "start-encounter",
        who="gm",
        page=after(under_way, PREPARE),
        button="Send in Dock Nine",
    ),
    Form(
        "prepare/overview.html#2",
        "campaign-prepare",
        who="gm",
        page=PREPARE,
        button="Create",
        steps=[("Name of a new encounter", "Dock Nine")],
    ),
    Form(
        "prepare/encounter.html",
        "saved-encounter",
        who="gm",
        page=encounter_page,
        button="Save",
        steps=[("Notes", "They have the high ground.")],
    ),
    Form(
        "prepare/encounter.html", "delete-encounter", who="gm", page=encounter_page, button="Delete"
    ),
    Form(
        "prepare/adversary.html",
        "new-adversary",
        who="gm",
        page=of_campaign("new-adversary", "person"),
        button="Save",
        steps=[("Name", "Dock Guard")],
    ),
    Form(
        "prepare/adversary.html",
        "adversary",
        who="gm",
        page=adversary_page,
        button="Save",
        steps=[("Name", "Gate Guard")],
    ),
    Form(
        "prepare/adversary.html", "delete-adversary", who="gm", page=adversary_page, button="Delete"
    ),
    Form(
        "prepare/keep.html",
        "keep-adversary",
        who="gm",
        page=after(bouncer, of_campaign("table-menu", query="?who=1")),
        button="Keep in my library",
        live=True,
    ),
    Form(
        "prepare/load.html",
        "load-adversaries",
        who="gm",
        page=of_campaign("load-adversaries"),
        button="Load",
        steps=[("File of adversaries", upload("d6.json", lambda stage: library_file()))],
    ),
]
