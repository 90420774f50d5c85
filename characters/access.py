"""The only way that a view gets a character, a campaign or a request.

What a user may not know of is a 404. What they can see but not change is a 403.
"""

from dataclasses import dataclass
from enum import Enum, auto
from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404

from characters.models import AdvanceRequest, Campaign, Character, Membership, Roll, User, sql

Visitor = User | AnonymousUser


class SignInNeeded(Exception):
    """The visitor has no session, or a guest asked for what needs an account."""


class Need(Enum):
    VIEW = auto()
    EDIT = auto()  # build, play and ask for advances
    MANAGE = auto()  # retire, delete, share
    APPROVE = auto()  # award, grant, undo


@dataclass(frozen=True)
class CharacterAccess:
    """What a user may do with a character. `role` is theirs in its campaign, if any."""

    user: User
    character: Character
    role: str | None

    @property
    def is_gm(self) -> bool:
        return self.role == Membership.Role.GM

    @property
    def is_owner(self) -> bool:
        return self.character.owner_id == self.user.pk

    @property
    def manages(self) -> bool:
        return self.is_owner or (self.is_gm and not self.character.left_at)

    @property
    def edits(self) -> bool:
        """Besides those who manage it, every member may edit the party's ship."""
        if self.manages:
            return True
        character = self.character
        is_nobodys = character.owner_id is None and character.parent_id is None
        is_shown = character.visibility == Character.Visibility.PARTY
        is_partys_ship = character.is_ship and is_nobodys and is_shown
        return is_partys_ship and self.role is not None and not character.left_at

    @property
    def approves(self) -> bool:
        """A character outside any campaign approves its own awards and advances."""
        return self.is_gm or (self.is_owner and self.character.campaign_id is None)

    @property
    def views(self) -> bool:
        character = self.character
        shown = character.visibility == Character.Visibility.PARTY and not character.is_draft
        is_party = self.role is not None and shown and character.kind != "npc"
        return self.edits or self.is_gm or is_party

    def require(self, need: Need) -> None:
        may = {Need.EDIT: self.edits, Need.MANAGE: self.manages, Need.APPROVE: self.approves}
        if not may.get(need, True):
            raise PermissionDenied


@dataclass(frozen=True)
class CampaignAccess:
    """A member of a campaign, and their role in it."""

    user: User
    campaign: Campaign
    role: str

    @property
    def is_gm(self) -> bool:
        return self.role == Membership.Role.GM

    def to_character(self, character: Character) -> CharacterAccess:
        return CharacterAccess(self.user, character, self.role)


def someone(visitor: Visitor) -> User:
    """The visitor, if they are a guest or have an account."""
    if not isinstance(visitor, User):
        raise SignInNeeded
    return visitor


def account(visitor: Visitor) -> User:
    """The visitor, if they have an account."""
    user = someone(visitor)
    if user.is_guest:
        raise SignInNeeded
    return user


def memberships(user: User) -> QuerySet[Membership]:
    """Of the campaigns that the user has not left."""
    return Membership.objects.filter(user=user.pk, left_at=None)


def role_in(user: User, campaign_id: UUID | None) -> str | None:
    if campaign_id is None:
        return None
    return memberships(user).filter(campaign=campaign_id).values_list("role", flat=True).first()


def to_character(
    visitor: Visitor, character_id: UUID, need: Need = Need.VIEW, *, deleted: bool = False
) -> CharacterAccess:
    """The character, if the visitor may do what they `need`. `deleted` finds deleted ones too."""
    user = someone(visitor)
    for character, role in sql.characters([character_id], user.pk):
        character_access = CharacterAccess(user, character, role)
        if character.deleted_at and not deleted:
            raise Http404
        if character_access.views or _asks_to_join(character_access):
            character_access.require(need)
            return character_access
    raise Http404


def _asks_to_join(character_access: CharacterAccess) -> bool:
    """Whether the character has asked to join a campaign that the user is a GM of."""
    led = memberships(character_access.user).filter(role=Membership.Role.GM).values("campaign")
    return character_access.character.requests.filter(status="pending", campaign__in=led).exists()


def to_campaign(visitor: Visitor, campaign_id: UUID, *, gm: bool = False) -> CampaignAccess:
    """The campaign, if the visitor is a member. With `gm`, they must be one of its GMs."""
    user = someone(visitor)
    membership = sql.membership(campaign_id, user.pk)
    if membership is None:
        raise Http404
    campaign, role = membership
    campaign_access = CampaignAccess(user, campaign, role)
    if gm and not campaign_access.is_gm:
        raise PermissionDenied
    return campaign_access


def request_for(visitor: Visitor, request_id: UUID) -> tuple[AdvanceRequest, CharacterAccess, bool]:
    """A request, the user's access to its character, and whether the user decides it."""
    user = someone(visitor)
    requests = AdvanceRequest.objects.select_related("character__campaign", "campaign")
    for request in requests.filter(pk=request_id):
        character = request.character
        character_access = CharacterAccess(user, character, role_in(user, character.campaign_id))
        decides = role_in(user, request.campaign_id) == Membership.Role.GM
        if decides or character_access.edits:
            return request, character_access, decides
    raise Http404


def visible_rolls(user: User) -> QuerySet[Roll]:
    """Rolls of the user's characters and campaigns. A GM-only roll is also its roller's."""
    led = memberships(user).filter(role=Membership.Role.GM).values("campaign")
    joined = Q(campaign__in=memberships(user).values("campaign"))
    shared = joined | Q(character__owner=user) | Q(character__original__owner=user)
    ships = Q(character__kind="ship", character__owner=None, character__parent=None)
    partys_ship = joined & ships & Q(character__visibility=Character.Visibility.PARTY)
    own = Q(actor=user) & (Q(character__owner=user) | partys_ship)
    return Roll.objects.filter(Q(campaign__in=led) | own | (shared & Q(gm_only=False)))
