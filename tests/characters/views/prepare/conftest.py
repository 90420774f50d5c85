import pytest
from django.urls import reverse

from characters.models import Campaign
from characters.models.encounter import tabletop_of
from characters.operations import campaigns
from tests.characters.views.rules.homebrew_forms import fields_of
from tests.tabletop import LiveTable
from tests.world import client_for


class Preparing(LiveTable):
    """A table, and the pages of its GM."""

    def __init__(self, ruleset="d6"):
        super().__init__(ruleset)
        self.client = client_for(self.gm)

    def at(self, route, *args):
        return reverse(route, args=[self.campaign.pk, *args])

    def form_at(self, url, client=None):
        """What the page's form would send if nothing were changed."""
        return fields_of((client or self.client).get(url))

    def send(self, url, client=None, **typed):
        client = client or self.client
        return client.post(url, self.form_at(url, client) | typed, follow=True)

    def start(self, saved, client=None, **fields):
        url = self.at("start-encounter", saved.pk)
        return (client or self.client).post(url, fields, follow=True)

    def co_gm(self):
        campaigns.set_role(self.gm_access, self.fellow.pk, "gm")
        return client_for(self.fellow)

    @property
    def stored(self):
        return tabletop_of(Campaign.objects.get(pk=self.campaign.pk))

    @property
    def enemies(self):
        return [(foe.name, foe.hidden) for foe in self.stored.encounter.foes]


@pytest.fixture
def table(db):
    return Preparing()
