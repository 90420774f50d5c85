"""A source as one visitor reads it: where it is going, and all that its preview draws."""

import base64
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.http import QueryDict
from django.urls import reverse

from characters.access import CampaignAccess, Visitor
from characters.exchange.thumbnails import portrait_of
from characters.forms.imports import Corrections, choice_rows, match_rows
from characters.operations.imported_ledger import rules_changes
from characters.presenters import import_account
from characters.presenters.import_roles import Roles
from characters.queries.data_sets import solo_rules
from characters.queries.rules_revisions import rules_of
from rulesets.core import BadInput, Content
from rulesets.core.importing import Conversion, Part, Remark, convert
from rulesets.core.lists import Window

_AS_READ = Corrections()


@dataclass(frozen=True)
class Destination:
    """A campaign, or with no `campaign_access` the visitor's own characters."""

    visitor: Visitor
    campaign_access: CampaignAccess | None

    def read(self, source: bytes, corrections: Corrections = _AS_READ) -> Conversion:
        rules = None
        matches = dict(corrections.matches)
        if self.campaign_access:
            rules = rules_of(self.campaign_access.campaign.rules_id)
            matches = self.campaign_access.campaign.matches | matches
        done = convert(
            source,
            rules,
            matches,
            solo=lambda game: solo_rules(self.visitor, game),
            assignments=corrections.assignments,
        )
        rules_changes(done.verdict)  # so that too many are refused before the preview
        return done


class Preview:
    """Raises `BadInput` if the source cannot be read."""

    def __init__(
        self, destination: Destination, source: bytes, corrections: Corrections = _AS_READ
    ) -> None:
        self.destination = destination
        self.corrections = corrections
        self.done = _with_thumbnail(destination.read(source, corrections))
        self.roles = Roles(destination.visitor, self.done, destination.campaign_access)

    @cached_property
    def parts(self) -> dict[str, Part]:
        return {part.id: part for part in self.done.account.parts} if self.done.account else {}

    def _entries(self) -> tuple[Content, str]:
        """What a name can be matched to, and the address at which that is searched."""
        game = self.done.verdict.build.ruleset
        if campaign := self.roles.campaign:
            address = reverse("campaign-rules-options", args=[campaign.pk])
            return rules_of(campaign.rules_id).content, address
        address = reverse("data-set-options", args=[game.key])
        return solo_rules(self.destination.visitor, game)[0].content, address

    def context(self, window: Window, sent: QueryDict, open_part: str = "") -> dict[str, Any]:
        done = self.done
        build = done.verdict.build
        content, address = self._entries()
        rows = match_rows(done.unknowns, content, window, address)
        findings = (*done.verdict.problems, *done.verdict.warnings)
        context = {
            "done": done,
            "into": self.roles.campaign,
            "roles": self.roles,
            "ruleset": build.ruleset,
            "subtitle": build.ruleset.subtitle(build),
            "blocks": import_account.shown_blocks(build),
            "headings": import_account.headings(done),
            "carrying": self.corrections.hidden(done),
            "rows": rows,
            "chosen": self.corrections.matches,
            "match_lists": {row.choices.key: row.choices for row in rows}.values(),
            "findings": list(dict.fromkeys(problem.message for problem, _ in findings)),
        }
        if done.account is None:
            return context
        part = self.parts.get(open_part)
        return context | {
            "lines": import_account.source_lines(done.account),
            "tally": import_account.tally(done.account),
            "reassigned": [one for one in done.account.parts if one.assignment],
            "part": part,
            "part_id": part.id if part else "",
            "caption": import_account.caption_of(part) if part else "",
            "choices": choice_rows(done.account.choices, content, window, address, sent),
        }


def _with_thumbnail(done: Conversion) -> Conversion:
    """With any portrait as it will be stored, or with a remark on why it cannot be."""
    if not done.file.portrait:
        return done
    try:
        portrait = base64.b64encode(portrait_of(done.file) or b"").decode()
    except BadInput as error:
        lost = Remark("differs", f"The portrait is left out. {error}")
        done = replace(done, remarks=(*done.remarks, lost))
        portrait = ""
    return replace(done, file=done.file.model_copy(update={"portrait": portrait}))
