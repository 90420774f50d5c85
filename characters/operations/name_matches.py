"""A campaign's memory of which trait each name in an imported sheet stands for."""

from collections.abc import Mapping

from characters.models import Campaign
from rulesets.core.importing.reading import CUSTOM

MAX_MATCHES = 5_000


def remember_matches(campaign: Campaign, matches: Mapping[str, str], *, overrule: bool) -> None:
    """Add matches by name. Only with `overrule`, for a GM, may an earlier match be changed."""
    known = dict(campaign.matches)
    for name, match in matches.items():
        is_open = overrule or known.get(name, CUSTOM) == CUSTOM
        if is_open and (name in known or len(known) < MAX_MATCHES):
            known[name] = match
    if known != campaign.matches:
        campaign.matches = known
        campaign.save(update_fields=["matches"])
