from tests.characters.views.roles import MEMBERS, Route, campaign

ROUTES = [
    Route("campaign-stash", campaign, get=MEMBERS),
]
