from tests.characters.roles import EVERYONE, MEMBERS, Route, character

ROUTES = [
    Route("export", character, get=MEMBERS),
    Route("export-json", character, get=MEMBERS),
    Route("character-schema", get=EVERYONE),
]
