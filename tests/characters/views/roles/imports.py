from tests.characters.views.roles import EVERYONE, GM, Route, campaign

ROUTES = [
    Route("import", get=EVERYONE, post=EVERYONE),
    Route("campaign-data-set", campaign, get=GM, post=GM),
]
