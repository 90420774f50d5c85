from django.urls import reverse

from tests.browser.forms.filling import Form
from tests.rulesets.core.importing.craft import SPECIES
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
    Form(
        "imports/homebrew_start.html imports/homebrew.html",
        "import-homebrew",
        who="gm",
        page=lambda stage: f"{reverse('import-homebrew')}?place={stage.campaign.pk}",
        button="Save house rules",
        steps=[("The species’ stat block", SPECIES), "Preview", "Review changes"],
    ),
]
