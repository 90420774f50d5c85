"""Importing a character file. Anyone can edit a file, so its history is marked as imported."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Any
from uuid import NAMESPACE_URL, UUID, uuid4, uuid5

from django.db import IntegrityError, transaction
from django.db.models import F

from characters.access import CampaignAccess
from characters.exchange.thumbnails import portrait_of
from characters.models import Character, Trait, User
from characters.models.character import STORY_LENGTH
from characters.operations import adversaries
from characters.operations.character_rows import store, touch
from characters.operations.characters import create_from
from characters.operations.data_set_use import lock_default_sets, start_imported
from characters.operations.drafts_and_baskets import write_secret
from characters.operations.import_placing import place
from characters.operations.imported_ledger import ImportedLedger
from characters.operations.locks import lock_membership
from characters.operations.name_matches import remember_matches
from characters.operations.portraits import store_portrait
from characters.operations.rules import record_rules
from characters.queries.placing import AS_THE_FILE_SAYS, Placing
from characters.queries.rules_revisions import rules_of, with_brought
from rulesets import get_ruleset
from rulesets.core import BadInput, Build, Rules
from rulesets.core.build import Changes
from rulesets.core.encounter import Foe
from rulesets.core.file import CharacterFile
from rulesets.core.importing import Unknown
from rulesets.core.library import Shelved
from rulesets.core.replay import Verdict, draft_of, replay
from rulesets.core.text import paragraphs
from rulesets.core.traits import split


class AlreadyImported(Exception):
    """This same import has been made before."""

    def __init__(self, character: Character) -> None:
        self.character = character


@dataclass(frozen=True)
class Prepared:
    """A file that has been judged and is ready to store. A draft has no `ledger`."""

    file: CharacterFile
    verdict: Verdict
    draft: Build
    portrait: bytes | None
    ledger: ImportedLedger | None
    placing: Placing


def import_character(
    user: User,
    file: CharacterFile,
    campaign_access: CampaignAccess | None = None,
    *,
    character_id: UUID | None = None,
) -> Character:
    """A file with no history becomes a draft. One with a history comes back in play.

    It enters a campaign only through the GM's queue: a draft when it is sent, and anything with a
    history or with homebrew that the campaign lacks as a request to join. Outside one, it
    gets the user's data sets. A GM's file of an NPC is an NPC, which no player learns of.
    """
    return write(user, prepare(file, campaign_access), campaign_access, character_id or uuid4())


def confirm(
    user: User,
    file: CharacterFile,
    unknowns: Iterable[Unknown],
    campaign_access: CampaignAccess | None,
    key: str,
    verdict: Verdict | None = None,
    placing: Placing = AS_THE_FILE_SAYS,
) -> Character:
    """Import a file from the preview page, and remember how its unknown names were matched.

    The character's id comes from the client's key, so a second submit raises `AlreadyImported`.
    """
    character_id = uuid5(NAMESPACE_URL, f"{user.pk}/{key}") if key else uuid4()
    made = Character.objects.filter(pk=character_id)
    prepared = prepare(file, campaign_access, verdict, placing)
    try:
        with transaction.atomic():
            if campaign_access:
                campaign_access = lock_membership(campaign_access)
            if earlier := made.first():
                raise AlreadyImported(earlier)
            if campaign_access:
                _remember(campaign_access, unknowns)
            return write(user, prepared, campaign_access, character_id)
    except IntegrityError:
        if earlier := made.first():
            raise AlreadyImported(earlier) from None
        raise


@transaction.atomic
def confirm_adversary(
    campaign_access: CampaignAccess, foe: Foe, unknowns: Iterable[Unknown]
) -> Shelved:
    """Add a previewed stat line to the GM's library. The campaign's rules are left as they are."""
    campaign_access = lock_membership(campaign_access)
    (shelved,) = adversaries.add_what_fits(campaign_access, [foe])
    if shelved.fate == "no room":
        raise BadInput(f"{adversaries.limit_in_words()} Delete one first.")
    _remember(campaign_access, unknowns)
    return shelved


def _remember(campaign_access: CampaignAccess, unknowns: Iterable[Unknown]) -> None:
    matches = {unknown.key: unknown.match for unknown in unknowns}
    remember_matches(campaign_access.campaign, matches, overrule=campaign_access.is_gm)


def prepare(
    file: CharacterFile,
    campaign_access: CampaignAccess | None,
    verdict: Verdict | None = None,
    placing: Placing = AS_THE_FILE_SAYS,
) -> Prepared:
    """The slow half of an import, which takes no lock. `verdict` saves replaying the file again."""
    ruleset = get_ruleset(file.ruleset)
    if campaign_access and campaign_access.campaign.ruleset != ruleset.key:
        campaign = campaign_access.campaign
        raise BadInput(f"{campaign} plays {campaign.game.name}, not {ruleset.name}.")
    verdict = verdict or replay(ruleset, file, keep_unknown=True)
    portrait = portrait_of(file)
    for problem, step in verdict.problems:
        if step is not None:
            raise BadInput(f"Step {step} of the history cannot be taken. {problem.message}")
    draft = draft_of(ruleset, file, verdict.created.rules)
    draft = replace(draft, kind=placing.kind_for(draft.kind, campaign_access))
    if placing.is_secret and not file.name:
        raise BadInput("Give it a name first.")
    needs_homebrew = False
    if campaign_access:
        theirs = rules_of(campaign_access.campaign.rules_id)
        needs_homebrew = with_brought(theirs, draft) is not theirs
    ledger = None
    if file.history or file.opening is not None or needs_homebrew or placing.is_secret:
        ledger = ImportedLedger(verdict, file.created)
    return Prepared(file, verdict, draft, portrait, ledger, placing)


@transaction.atomic
def write(
    user: User, prepared: Prepared, campaign_access: CampaignAccess | None, character_id: UUID
) -> Character:
    """The quick half of an import, which stores what `prepare` has worked out."""
    file = prepared.file
    draft = prepared.draft
    rules_id = _pilots_rules(prepared)
    sets = [] if campaign_access or rules_id else lock_default_sets(user, draft.ruleset)
    if rules_id is None:
        sharing = [kept.rules_id for kept in sets]
        rules_id = record_rules(draft.rules, author=None, sharing=sharing).pk
    character = _create(
        draft, file, prepared.portrait, id=character_id, owner=user, own_rules_id=rules_id
    )
    if prepared.ledger:
        created = replace(prepared.verdict.created, gear=draft.gear)
        store(character, draft, created)
        character.traits.update(created_rank=F("rank"))
        store(character, created, prepared.verdict.build)
        revision = prepared.ledger.write(character, user)
        touch(character, status=Character.Status.ACTIVE, opening={}, own_rules_id=revision)
    place(character, user, campaign_access, prepared.placing)
    start_imported(character, user, sets)
    if character.is_active and file.status != "active" and not campaign_access:
        touch(character, status=file.status)
    return character


def _pilots_rules(prepared: Prepared) -> UUID | None:
    """Outside a campaign a new ship shares its pilot's rules, if those have all that it needs."""
    pilot = prepared.placing.pilot
    if pilot is None or pilot.campaign_id or prepared.ledger:
        return None
    theirs = rules_of(pilot.own_rules_id)
    return pilot.own_rules_id if with_brought(theirs, prepared.draft) is theirs else None


def import_sheet(
    file: CharacterFile,
    rules: Rules,
    created: Changes,
    writing: Callable[[], AbstractContextManager[object]] = transaction.atomic,
    **fields: Any,
) -> Character:
    """A character as it stands, for a caller that brings its ledger and its ranks as `created`.

    `writing` opens the transaction, once the file has been judged and its portrait drawn.
    """
    if file.ruleset != rules.ruleset.key or file.history:
        raise BadInput(f"{file.name or 'A character'} is not a sheet of this campaign.")
    alone = draft_of(rules.ruleset, file)
    build = replace(alone, rules=rules, traits={}, unknown={}).with_ranks(alone.every_trait)
    portrait = portrait_of(file)
    with writing():
        character = _create(build, file, portrait, **fields)
        Trait.objects.bulk_create(
            [
                Trait(character=character, **split(trait)._asdict(), rank=0, created_rank=rank)
                for trait, rank in created.items()
            ],
            update_conflicts=True,
            unique_fields=["character", "kind", "key", "detail"],
            update_fields=["created_rank"],
        )
    return character


def _create(build: Build, file: CharacterFile, portrait: bytes | None, **fields: Any) -> Character:
    story = paragraphs(file.story, STORY_LENGTH, "The story")
    character = create_from(build, story=story, **fields)
    store_portrait(character, portrait)
    if file.secret:
        write_secret(character, file.secret)
    return character
