"""All that an account holds, as a zip of files that any Holosheet can import."""

import io
import zipfile
from uuid import UUID

from characters.access import memberships
from characters.archive.file import pack
from characters.archive.writing import export_campaign
from characters.exporting import Json, as_bytes, export_character
from characters.models import Membership, User
from rulesets.core import BadInput
from rulesets.core.traits import slug


def export_account(user: User) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("account.json", as_bytes(_person(user)))
        for character in user.characters.select_related("campaign"):
            folder = "deleted" if character.deleted_at else "characters"
            document = as_bytes(export_character(character, secrets=True))
            archive.writestr(f"{folder}/{_stem(str(character), character.pk)}.json", document)
        for member in memberships(user).filter(role=Membership.Role.GM).select_related("campaign"):
            stem = f"campaigns/{_stem(member.campaign.name, member.campaign_id)}"
            try:
                packed = pack(export_campaign(member.campaign_id))
            except BadInput as error:
                archive.writestr(f"{stem}.left-out.txt", f"{error}\n")
            else:
                archive.writestr(f"{stem}.campaign.json.gz", packed)
    return content.getvalue()


def _stem(name: str, pk: UUID) -> str:
    return f"{slug(name)[:60]}-{pk.hex[:8]}"


def _person(user: User) -> Json:
    campaigns = [
        {"name": member.campaign.name, "role": member.role, "left": bool(member.left_at)}
        for member in user.memberships.select_related("campaign")
    ]
    return {
        "name": str(user),
        "email": user.email,
        "joined": user.date_joined.isoformat(),
        "campaigns": campaigns,
        "tokens": list(user.tokens.values_list("name", flat=True)),
    }
