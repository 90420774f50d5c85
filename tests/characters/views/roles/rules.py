from tests.characters.views.roles import GM, MEMBERS, OWNER, Route, campaign
from tests.characters.views.roles.core import solo


def banning(stage):
    return {"ban": "skill:dodge", "do": "review"}


def pages(prefix, place, readers, editors):
    return [
        Route(f"{prefix}-rules-history", place, get=readers),
        Route(f"{prefix}-rules-search", place, get=readers, query={"q": "dodge"}),
        Route(f"{prefix}-rules-options", place, get=readers, query={"kind": "skill"}),
        Route(f"{prefix}-rules-export", place, get=readers),
        Route(f"{prefix}-rules-load", place, get=editors, post=editors),
        Route(f"{prefix}-homebrew", place, get=editors),
        Route(f"{prefix}-homebrew-bans", place, post=editors, data=banning),
        Route(
            f"{prefix}-homebrew-entry", lambda s: [*place(s), "skill"], get=editors, post=editors
        ),
    ]


ROUTES = [
    *pages("campaign", campaign, MEMBERS, GM),
    *pages("solo", lambda stage: [solo(stage)], OWNER, OWNER),
]
