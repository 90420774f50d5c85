"""Changes to an item's numbers that wait for a GM."""

from dataclasses import asdict, dataclass

from django.urls import reverse

from characters.access import CharacterAccess
from characters.models import AdvanceRequest, Campaign, Character
from characters.models.ledger import StoredQuote
from characters.queries.advances import Change
from rulesets.core import BadInput, Build, Item, Rules
from rulesets.core.gear import stacks
from rulesets.core.gear.changes import ItemChange, changed
from rulesets.core.gear.own_numbers import Difference, base_of, has_same_numbers, with_numbers

POLICY_KIND = "gear"  # in `Campaign.policy_kinds`


def numbers_wait(character_access: CharacterAccess) -> bool:
    """Whether this user's change to an item's numbers would wait for a GM."""
    character = character_access.character
    campaign = character.campaign
    if campaign is None or character.is_draft or character_access.approves:
        return False
    return campaign.policy == Campaign.Policy.BY_HAND or POLICY_KIND in campaign.policy_kinds


def quote_for(rules: Rules, change: ItemChange) -> StoredQuote:
    """What a request keeps of a change: the change itself, and how it read."""
    changes = [
        Change(one.field, one.label, one.before, one.after) for one in change.differences(rules)
    ]
    return {"item_change": change.model_dump(mode="json"), "changes": [*map(asdict, changes)]}


def change_of(request: AdvanceRequest) -> ItemChange:
    return ItemChange.model_validate(request.quote["item_change"])


@dataclass(frozen=True)
class Waiting:
    """A request about an item. Its `name` is the carried item's, or else the new one's."""

    request: AdvanceRequest
    change: ItemChange

    @property
    def name(self) -> str:
        return self.change.name

    @property
    def is_new(self) -> bool:
        return self.change.before is None

    @property
    def differences(self) -> list[Difference]:
        """As they read when it was sent."""
        return [
            Difference(one["trait"], one["label"], one["before"], one["after"])
            for one in self.request.quote["changes"]
        ]

    @property
    def summary(self) -> str:
        subject = f"{self.name}, a new item" if self.is_new else self.name
        return f"{subject}: {'; '.join(map(str, self.differences))}"

    @property
    def edit_url(self) -> str:
        """The item's page, filled in with what was asked for."""
        query = {} if self.is_new else {"name": self.name}
        query["request"] = str(self.request.pk)
        return reverse("item", args=[self.request.character_id], query=query)


def asked_in(request: AdvanceRequest) -> Waiting:
    return Waiting(request, change_of(request))


def waiting_changes(character: Character) -> list[Waiting]:
    """Oldest first."""
    pending = character.requests.filter(kind=AdvanceRequest.Kind.GEAR, status="pending")
    return [asked_in(request) for request in pending.order_by("created_at")]


def as_it_stands(request: AdvanceRequest, build: Build) -> ItemChange:
    """The change to make today. If it is no longer the one asked for, `BadInput` says why."""
    asked = change_of(request)
    wanted = asked.after
    stack = None
    item = Item(name=wanted.name, note=wanted.note)
    if asked.before:
        stack = item = _unchanged_stack(build, asked.before, wanted.quantity)
    item = with_numbers(build.rules, item, base_of(wanted), wanted.own)
    change = ItemChange(before=stack, after=item.but(name=wanted.name, quantity=wanted.quantity))
    if quote_for(build.rules, change)["changes"] != request.quote["changes"]:
        raise BadInput(f"The rules for {asked.name} have changed since this was sent.")
    changed(build, change)  # which refuses it if there is no room
    return change


def _unchanged_stack(build: Build, before: Item, quantity: int) -> Item:
    if all(item.name != before.name for item in build.gear):
        raise BadInput(f"{build.name} no longer has {before.name}.")
    stack = stacks.find(build.gear, before.name, build.name)
    if not has_same_numbers(stack, before):
        raise BadInput(f"{before.name} has changed since this was sent.")
    if stack.quantity < quantity:
        raise BadInput(f"{build.name} now has only {stack.quantity} × {before.name}.")
    return stack


def obstacle(request: AdvanceRequest, build: Build) -> str:
    """Why approving a request would send it back, or nothing."""
    try:
        as_it_stands(request, build)
    except BadInput as error:
        return str(error)
    return ""
