"""Telling people what someone else has done to them, their characters or their campaign."""

from collections.abc import Iterable

from characters.access import CharacterAccess
from characters.models import Campaign, Character, Membership, Notice, User
from characters.operations import mail


def tell(users: Iterable[User], actor: User, campaign: Campaign, text: str, link: str = "") -> None:
    """Put news in each user's inbox, and e-mail it. Nobody is told of their own doing."""
    others = [user for user in set(users) if user.pk != actor.pk and not user.deleted_at]
    Notice.objects.bulk_create(Notice(user=user, text=text, link=link) for user in others)
    mail.tell_of_news(others, campaign, text, link)


def members_of(campaign: Campaign, *, gms_only: bool = False) -> list[User]:
    members = campaign.memberships.filter(left_at=None).select_related("user")
    if gms_only:
        members = members.filter(role=Membership.Role.GM)
    return [member.user for member in members]


def tell_of_character(character: Character, actor: User, text: str) -> None:
    """Tell a character's player and, unless it was a GM who acted, the GMs."""
    campaign = character.campaign
    if campaign is None:
        return
    gms = members_of(campaign, gms_only=True)
    readers = [] if actor in gms else gms
    if character.owner:
        readers.append(character.owner)
    link = "" if character.deleted_at else character.get_absolute_url()
    tell(readers, actor, campaign, text, link)


def tell_owner(character_access: CharacterAccess, text: str) -> None:
    """Tell a character's player what someone else has done with its things."""
    character = character_access.character
    if character.campaign and character.owner:
        link = character.get_absolute_url()
        tell([character.owner], character_access.user, character.campaign, text, link)


def dismiss(user: User, up_to: int) -> None:
    """Clear the inbox up to the latest notice that the page showed, so that none is lost unseen."""
    user.notices.filter(pk__lte=up_to).delete()
