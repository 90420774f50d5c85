from characters.forms.imports import carried
from tests.characters.views.roles import EVERYONE, GM, Route, upload
from tests.rulesets.core.importing.samples import DATA_SET, STAT_BLOCK, zipped
from tests.world import World


def previewed(stage):
    return {"carried": carried(STAT_BLOCK.encode()), "name": "Bram", "do": "import"}


def edge_campaign(stage):
    """It has the same people as the stage's."""
    return [World("eote").campaign.pk]


def data_set(stage):
    return {"file": upload("data.zip", zipped(DATA_SET)), "background": "1"}


ROUTES = [
    Route("import", get=EVERYONE, post=EVERYONE, data=previewed),
    Route("campaign-data-set", edge_campaign, get=GM, post=GM, data=data_set),
]
