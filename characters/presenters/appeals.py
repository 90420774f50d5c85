"""Players' appeals against a rule, as the GM and each player see them."""

from dataclasses import dataclass
from uuid import UUID

from characters.models.encounter import Appeal, appeals_in
from characters.queries.fights import Venue


@dataclass(frozen=True)
class AppealCard:
    """The viewer `decides` it, or else made it. If it `is_from_here`, this page can send it."""

    appeal: Appeal
    decides: bool
    is_from_here: bool


def appeals_on(venue: Venue, sheet: UUID | None) -> list[AppealCard]:
    """On a sheet, those that were made from it. At the table, those from anywhere."""
    cards = []
    for appeal in appeals_in(venue.campaign) if venue.campaign else ():
        is_for_viewer = appeal.user == venue.user.pk or (venue.is_gm and appeal.stage != "denied")
        if is_for_viewer and sheet in (None, appeal.sheet):
            cards.append(AppealCard(appeal, venue.is_gm, appeal.sheet == sheet))
    return cards
