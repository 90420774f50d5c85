"""Campaigns and who is in them."""

from django.db import transaction
from django.utils import timezone

from characters.access import Table
from characters.models import Campaign, Invitation, Membership, User
from characters.operations.locks import lock_campaign, lock_characters, lock_table
from characters.operations.requests import release_requests
from characters.operations.rules import record_rules
from characters.operations.storing import touch
from rulesets.core import BadInput, Rules
from rulesets.core.text import line


@transaction.atomic
def create_campaign(user: User, name: str, rules: Rules, about: str = "") -> Table:
    campaign = Campaign.objects.create(
        name=line(name, 100, "The name"),
        about=line(about, 500, "The description"),
        ruleset=rules.ruleset.key,
        rules=record_rules(rules, user),
    )
    Membership.objects.create(campaign=campaign, user=user, role=Membership.Role.GM)
    return Table(user, campaign, Membership.Role.GM)


@transaction.atomic
def invite(table: Table) -> Invitation:
    """The campaign's invitation link, made if there is none."""
    campaign = lock_table(table)
    return campaign.invitations.filter(revoked_at=None).first() or campaign.invitations.create()


@transaction.atomic
def revoke_invitation(table: Table) -> None:
    lock_table(table).invitations.filter(revoked_at=None).update(revoked_at=timezone.now())


@transaction.atomic
def join(user: User, invitation: Invitation) -> Table:
    campaign = lock_campaign(invitation.campaign_id)
    if not campaign.invitations.filter(pk=invitation.pk, revoked_at=None).exists():
        raise BadInput("This invitation has been revoked. Ask the GM for a new link.")
    member, _ = Membership.objects.get_or_create(campaign=campaign, user=user)
    if member.left_at:
        if member.removed and invitation.created_at < member.left_at:
            raise BadInput("You were removed from this campaign. Ask its GM for a new link.")
        member.left_at, member.removed, member.role = None, False, Membership.Role.PLAYER
        member.save()
    return Table(user, campaign, member.role)


@transaction.atomic
def remove_member(table: Table, user_id: int) -> None:
    """Leave, or as a GM remove someone. They keep their characters, under the rules of the day."""
    leaving = user_id == table.user.pk
    campaign = lock_campaign(table.campaign.pk) if leaving else lock_table(table)
    others = campaign.memberships.filter(left_at=None).exclude(user=user_id)
    if not others.filter(role=Membership.Role.GM).exists():
        raise BadInput("A campaign needs a GM. Make someone else a GM first.")
    theirs = set(campaign.characters.filter(owner=user_id).values_list("pk", flat=True))
    asking = campaign.requests.filter(status="pending", character__owner=user_id)
    for character in lock_characters(theirs | {r.character_id for r in asking}).values():
        release_requests(character, table.user)
        if character.pk in theirs:
            touch(character, campaign=None, own_rules_id=campaign.rules_id)
    gone = campaign.memberships.filter(user=user_id, left_at=None)
    gone.update(left_at=timezone.now(), removed=not leaving)
