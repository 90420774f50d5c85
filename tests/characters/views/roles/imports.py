from characters.forms.imports import carried
from characters.operations import characters
from tests.characters.views.roles import EVERYONE, GM, OWNER, Route, upload
from tests.data_sets import EDGE, keep
from tests.rulesets.core.importing.samples import DATA_SET, STAT_BLOCK, zipped
from tests.world import World


def previewed(stage):
    return {"carried": carried(STAT_BLOCK.encode()), "name": "Bram", "do": "import"}


def edge_campaign(stage):
    """It has the same people as the stage's."""
    return [World("eote").campaign.pk]


def data_set(stage):
    return {"file": upload("data.zip", zipped(DATA_SET)), "background": "1"}


def edge_solo(stage):
    return [characters.create(stage.player, EDGE).pk]


def own_set(stage):
    return [keep(stage.player).pk]


def solo_and_set(stage):
    return edge_solo(stage) + own_set(stage)


def campaign_and_set(stage):
    return [*edge_campaign(stage), keep(stage.gm).pk]


ROUTES = [
    Route("import", get=EVERYONE, post=EVERYONE, data=previewed),
    Route("campaign-data-set", edge_campaign, get=GM, post=GM, data=data_set),
    Route("solo-data-set", edge_solo, get=OWNER, post=OWNER, data=data_set),
    Route("campaign-data-set-use", campaign_and_set, get=GM, post=GM),
    Route("solo-data-set-use", solo_and_set, get=OWNER, post=OWNER),
    Route("data-sets", get=EVERYONE, post=EVERYONE, data=data_set),
    Route("data-set-options", lambda stage: ["eote"], get=EVERYONE, query={"kinds": "talent"}),
    Route("data-set", own_set, get=OWNER, post=OWNER, data=lambda stage: {"name": "Swamp"}),
    Route("data-set-replace", own_set, get=OWNER, post=OWNER, data=data_set),
    Route("data-set-remove", own_set, post=OWNER),
    Route("data-set-export", own_set, get=OWNER),
]
