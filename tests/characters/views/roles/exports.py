from tests.characters.views.roles import EVERYONE, MEMBERS, Route, campaign, character

ROUTES = [
    Route("export", character, get=MEMBERS),
    Route("export-json", character, get=MEMBERS),
    Route("export-pdf", character, get=MEMBERS),
    Route("campaign-print", campaign, get=MEMBERS, post=MEMBERS),
    Route("campaign-pdf", campaign, get=MEMBERS),
    Route("character-schema", get=EVERYONE),
]
