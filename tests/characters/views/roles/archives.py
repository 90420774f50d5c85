from tests.characters.views.roles import ACCOUNTS, GM, Route, campaign

ROUTES = [
    Route("campaign-archive", campaign, get=GM, post=GM),
    Route("import-campaign", get=ACCOUNTS, post=ACCOUNTS),
]
