"""Giving a user's data sets to a campaign, or to a character outside any."""

from collections.abc import Collection, Mapping, Sequence
from uuid import UUID

from django.db import transaction

from characters.access import CampaignAccess, CharacterAccess, Need
from characters.models import Character, KeptDataSet, User
from characters.operations.character_rows import touch
from characters.operations.data_sets import lock_owner, lock_set, reason_for
from characters.operations.locks import lock_as_gm, lock_with_others
from characters.operations.name_matches import remember_matches
from characters.operations.rules import record_rules, revise, ships_under
from characters.queries.data_sets import (
    Shortfall,
    combined,
    default_sets,
    matches_of,
    shortfall,
    shortfall_of,
)
from characters.queries.rules_revisions import rules_of
from rulesets.core import BadInput, Entry, Ruleset
from rulesets.core.homebrew import MAX_HOMEBREW, with_entries
from rulesets.core.importing.data_sets import DataSet

Place = CampaignAccess | CharacterAccess


@transaction.atomic
def add_data_set(
    place: Place, found: DataSet, name: str, sharing: Collection[UUID] = ()
) -> Shortfall:
    """Add a set that has just been read, and return what that changed. Its entries win."""
    revision_id = _lock(place)
    lacking = shortfall(rules_of(revision_id), found.entries)
    _add(place, revision_id, [*lacking.missing, *lacking.differing], [name], sharing)
    remember(place, found.matches)
    return lacking


@transaction.atomic
def turn_on(place: Place, set_id: UUID, *, replacing: str = "") -> Shortfall:
    """Add what the place lacks of a kept set, and return what that changed.

    Entries that it has in another version stay, since someone may have edited them. To replace
    them too, pass the `stamp` of the page that showed how they differ.
    """
    kept = lock_set(place.user, set_id)
    revision_id = _lock(place)
    rules = rules_of(revision_id)
    if kept.game is not rules.ruleset:
        raise BadInput(f"{kept} is for {kept.game.name}, not for {rules.ruleset.name}.")
    lacking = shortfall_of(kept, rules)
    if not replacing:
        lacking = Shortfall(lacking.missing, [])
    elif lacking.differing and replacing != stamp(kept, revision_id):
        raise BadInput("The rules or the data set have changed since. Look it over again.")
    _add(place, revision_id, [*lacking.missing, *lacking.differing], [kept.name], [kept.rules_id])
    remember(place, kept.matches)
    return lacking


def stamp(kept: KeptDataSet, revision_id: UUID) -> str:
    """Names one copy of a set, beside one revision of some rules."""
    return f"{kept.rules_id.hex}{revision_id.hex}"


def _lock(place: Place) -> UUID:
    """Lock a place for someone who may still change its rules. Returns their revision."""
    if isinstance(place, CampaignAccess):
        return lock_as_gm(place).rules_id
    fresh, _ = lock_with_others(place, Need.APPROVE, ships_under(place.character))
    if campaign := fresh.character.campaign:
        raise BadInput(f"{fresh.character} follows the house rules of {campaign}.")
    return fresh.character.own_rules_id


def _add(
    place: Place,
    revision_id: UUID,
    entries: Sequence[Entry],
    names: list[str],
    sharing: Collection[UUID],
) -> None:
    if entries:
        after = with_entries(rules_of(revision_id), entries)
        revise(place, after, reason_for(names), seen=revision_id, sharing=sharing)


@transaction.atomic
def remember(place: Place, matches: Mapping[str, str]) -> None:
    """A campaign keeps a set's matches, so that they serve everyone who imports into it."""
    if matches and isinstance(place, CampaignAccess):
        remember_matches(lock_as_gm(place), matches, overrule=True)


def lock_default_sets(user: User, game: Ruleset) -> list[KeptDataSet]:
    """For a transaction that holds no lock yet. Someone who has no sets takes none."""
    if not default_sets(user, game):
        return []
    return default_sets(lock_owner(user), game)


def first_rules(user: User, game: Ruleset) -> UUID:
    """The revision that a new solo character follows. With one set, it is that set's own."""
    sets = lock_default_sets(user, game)
    if not sets:
        return record_rules(game.rules(), author=None).pk
    rules = combined(game, sets)
    if rules is rules_of(sets[0].rules_id):
        return sets[0].rules_id
    reason = reason_for([kept.name for kept in sets])
    return record_rules(rules, user, reason=reason, sharing=[kept.rules_id for kept in sets]).pk


@transaction.atomic
def start_campaign(campaign_access: CampaignAccess) -> list[KeptDataSet]:
    """Give a campaign that has just been made its GM's default sets, and return them."""
    game = campaign_access.campaign.game
    sets = lock_default_sets(campaign_access.user, game)
    if sets:
        revision_id = _lock(campaign_access)
        missing = shortfall(rules_of(revision_id), combined(game, sets).homebrew).missing
        names = [kept.name for kept in sets]
        _add(campaign_access, revision_id, missing, names, [kept.rules_id for kept in sets])
        remember(campaign_access, matches_of(sets))
    return sets


def start_imported(character: Character, user: User, sets: Sequence[KeptDataSet]) -> None:
    """Add the locked `sets` to a character that nobody can see yet. Its file's entries stand."""
    if not sets:
        return
    game = character.game
    before = rules_of(character.own_rules_id)
    missing = shortfall(before, combined(game, sets).homebrew).missing
    if not missing or len(before.homebrew) + len(missing) > MAX_HOMEBREW:
        return
    after = game.rules(dict(before.options), [*before.homebrew, *missing], before.banned)
    reason = reason_for([kept.name for kept in sets])
    sharing = [kept.rules_id for kept in sets]
    touch(character, own_rules=record_rules(after, user, character.own_rules, reason, sharing))
