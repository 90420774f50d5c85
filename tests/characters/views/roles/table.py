from tests.characters.views.roles import GM, MEMBERS, Route, campaign

ROUTES = [
    Route("campaign-table", campaign, get=MEMBERS),
    Route("table-call", campaign, get=GM),
    Route("table-act", campaign, post=GM, data=lambda stage: {"action": "start"}),
    Route("table-roll", lambda stage: [stage.campaign.pk, stage.roll.pk], get=MEMBERS),
]
