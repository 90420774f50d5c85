"""Campaigns and characters for tests, made through the real operations."""

from django.test import Client

from characters import access
from characters.models import Character, User
from characters.operations import (
    accounts,
    approvals,
    campaigns,
    characters,
    ledger,
    requests,
    tokens,
)
from characters.queries.builds import load
from rulesets import get_ruleset
from tests.rulesets.making import draft

PASSWORD = "a long walk to Tosche"
SMUGGLER = {
    "species:human": 1,
    "attribute:dexterity": "3D+1",
    "attribute:knowledge": "2D+1",
    "attribute:mechanical": "3D+2",
    "attribute:perception": "3D",
    "attribute:strength": "3D",
    "attribute:technical": "2D+2",
    "skill:blaster": "2D",
}


def account(name):
    return User.objects.filter(username=name).first() or accounts.create_account(name, PASSWORD)


def client_for(user):
    client = Client()
    if user:
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


def api_client(user):
    if user is None or user.is_guest:
        return Client()
    return Client(headers={"Authorization": f"Bearer {tokens.issue(user, 'Tests')}"})


def build_of(character):
    """The character as stored now. Its balances leave out what is reserved."""
    return load(Character.objects.get(pk=character.pk), pace=True).build


class World:
    def __init__(self, ruleset="d6", options=None):
        self.game = get_ruleset(ruleset)
        self.options = options or {}
        self.gm, self.player, self.fellow, self.outsider = map(
            account, ("gm", "player", "fellow", "outsider")
        )
        rules = self.game.rules(options)
        self.campaign = campaigns.create_campaign(self.gm, "Ashes of Karrow Reach", rules).campaign
        self.invitation = campaigns.invite(self.gm_access)
        for user in (self.player, self.fellow):
            campaigns.join(user, self.invitation)

    @property
    def gm_access(self):
        """The GM's."""
        return access.to_campaign(self.gm, self.campaign.pk)

    def access_to(self, character, user=None):
        return access.to_character(user or character.owner or self.gm, character.pk, deleted=True)

    def draft(self, traits=SMUGGLER, owner=None, parent=None, unowned=False, **file):
        """`file` takes the fields of a character file, such as `name`, `play` and `gear`."""
        self.campaign.refresh_from_db()
        return characters.create_from(
            draft(self.game.key, traits, options=self.options, **file),
            owner=None if unowned else owner or self.player,
            parent=parent,
            campaign=self.campaign,
            own_rules_id=self.campaign.rules_id,
        )

    def active(self, traits=SMUGGLER, **fields):
        character = self.draft(traits, **fields)
        self.approve(requests.submit_draft(self.access_to(character)))
        character.refresh_from_db()
        return character

    def ship(self, **file):
        """A ship for the party, with shields."""
        model = {"d6": "ship:x-wing", "eote": "ship:yt-1300-light-freighter"}[self.game.key]
        return self.active({model: 1}, kind="ship", unowned=True, as_is=True, **file)

    def approve(self, request, **how):
        request.refresh_from_db()
        return approvals.approve(self.gm_access, request.pk, approvals.stamp_of(request), **how)

    def award(self, character, name="", bonus=False, **amounts):
        return ledger.award(self.access_to(character, self.gm), amounts, name, bonus=bonus)

    def ranks(self, written):
        return {trait: self.game.parse_rank(trait, rank) for trait, rank in written.items()}

    def ask(self, character, written, **how):
        return requests.request_advance(self.access_to(character), self.ranks(written), **how)

    def buy(self, character, written):
        return self.approve(self.ask(character, written)).entry
