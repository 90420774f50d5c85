from tests.characters.views.roles import GM, Route, campaign, upload
from tests.prepared import adversary, bouncer, guarded_dock, library_file


def saved(stage):
    return [stage.campaign.pk, (stage.campaign.saved_encounters.first() or guarded_dock(stage)).pk]


def own(stage):
    return [stage.campaign.pk, (stage.gm.adversaries.first() or adversary(stage)).pk]


def enemy(stage):
    bouncer(stage)
    return {"foe": "1"}


def named(stage):
    return {"name": "Embers"}


def file(stage):
    return {"file": upload("d6.adversaries.json", library_file())}


ROUTES = [
    Route("campaign-prepare", campaign, get=GM, post=GM, data=named),
    Route("saved-encounter", saved, get=GM, post=GM, data=named, fills_form=True),
    Route("start-encounter", saved, post=GM),
    Route("delete-encounter", saved, post=GM),
    Route("saved-match-ups", saved, get=GM),
    Route("table-match-ups", campaign, get=GM),
    Route(
        "new-adversary", lambda stage: [stage.campaign.pk, "person"], get=GM, post=GM, data=named
    ),
    Route("adversary", own, get=GM, post=GM, data=named, fills_form=True),
    Route("delete-adversary", own, post=GM),
    Route("keep-adversary", campaign, post=GM, data=enemy),
    Route("export-adversaries", campaign, get=GM),
    Route("load-adversaries", campaign, get=GM, post=GM, data=file),
]
