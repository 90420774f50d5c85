from characters.exchange.archive.file import pack
from characters.exchange.archive.writing import export_campaign
from tests.characters.views.roles import ACCOUNTS, GM, Route, campaign, upload


def archive(stage):
    return {"file": upload("campaign.json.gz", pack(export_campaign(stage.campaign.pk)))}


ROUTES = [
    Route("campaign-archive", campaign, get=GM, post=GM),
    Route("import-campaign", get=ACCOUNTS, post=ACCOUNTS, data=archive),
]
