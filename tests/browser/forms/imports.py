from django.urls import reverse

from tests.browser.forms.filling import Form
from tests.rulesets.core.importing.samples import STAT_BLOCK

TWO = STAT_BLOCK + "\n" + STAT_BLOCK.replace("Rhée Calloway", "Bram Osk")


def into_campaign(stage):
    return f"{reverse('import')}?campaign={stage.campaign.pk}"


FORMS = [
    Form(
        "imports/several.html",
        "import",
        who="gm",
        page=into_campaign,
        button="Add to my library",
        steps=[("Or paste a sheet", TWO), "Preview"],
    ),
]
