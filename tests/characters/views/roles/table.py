from characters.operations import attacks
from characters.queries.fights import venue_of
from rulesets.core.play import Params
from tests.characters.views.roles import EDITORS, GM, MEMBERS, Route, campaign


def attack(stage):
    fields = Params({"attacker": str(stage.character.pk)})
    return [stage.campaign.pk, attacks.press(venue_of(stage.gm_access), "fight-attack", fields).pk]


def row(stage):
    return {"who": stage.character.pk, "figure": 0}


ROUTES = [
    Route("campaign-table", campaign, get=MEMBERS),
    Route("table-call", campaign, get=GM),
    Route("table-act", campaign, post=GM, data=lambda stage: {"action": "start"}),
    Route("table-roll", lambda stage: [stage.campaign.pk, stage.roll.pk], get=MEMBERS),
    Route("table-attack", attack, get=MEMBERS),
    Route("table-aim", campaign, get=EDITORS, query=row),
    Route("table-hit", campaign, get=GM, query=row),
    Route("table-menu", campaign, get=MEMBERS, query=row),
    Route("table-why", campaign, get=MEMBERS, query=row),
    Route("table-best", campaign, get=MEMBERS),
    Route("table-order", campaign, get=MEMBERS),
    Route("table-add", campaign, get=GM),
]
