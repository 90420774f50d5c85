"""The import page: a file or pasted text, then a preview to confirm."""

import base64
from dataclasses import replace
from functools import partial
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from characters import access
from characters.access import CampaignAccess
from characters.exchange.thumbnails import portrait_of
from characters.forms.base import refusals
from characters.forms.imports import ConfirmForm, SourceForm, carried, chosen_matches, match_rows
from characters.middleware.presses import press_key
from characters.models import Character, User
from characters.operations import character_import, rate_limits
from characters.operations.imported_ledger import rules_changes
from characters.presenters.builder import REVIEW
from characters.presenters.long_lists import window_of
from characters.queries.data_sets import solo_rules
from characters.queries.rules_revisions import rules_of
from characters.views.replies import address_of, form_page, posted
from characters.views.visitors import user_or_new_guest
from rulesets.core import BadInput
from rulesets.core.forum import sheet_blocks
from rulesets.core.importing import Conversion, Remark, convert
from rulesets.core.importing.data_sets import data_set_name
from rulesets.core.importing.misplaced import Misplaced
from rulesets.core.text import line

# The page is open to strangers, and reading a large file takes a second.
READINGS = rate_limits.Limit("import previews", 120, 10)


@form_page
def import_page(request: HttpRequest) -> HttpResponse:
    if "carried" in request.POST:
        return _confirm(request)
    memberships = []
    if isinstance(request.user, User):
        memberships = list(access.memberships(request.user).select_related("campaign"))
    form = SourceForm(
        [membership.campaign for membership in memberships],
        posted(request),
        request.FILES or None,
        initial={"campaign": request.GET.get("campaign", "")},
    )
    misplaced = None
    if form.is_valid():
        with refusals(form):
            try:
                return _first_preview(request, form)
            except Misplaced as error:
                misplaced = error
    led = [membership.campaign for membership in memberships if membership.role == "gm"]
    context = {"form": form, "led": [campaign for campaign in led if data_set_name(campaign.game)]}
    return render(request, "imports/start.html", context | {"misplaced": misplaced})


def _first_preview(request: HttpRequest, form: SourceForm) -> HttpResponse:
    campaign_id = form.cleaned_data["campaign"]
    campaign_access = _destination(request, campaign_id)
    source = form.source()
    done = _converted(request, source, campaign_access)
    initial = {"carried": carried(source), "name": done.file.name, "campaign": campaign_id}
    return _preview(request, ConfirmForm(initial=initial), done, campaign_access)


def _destination(request: HttpRequest, campaign_id: str | UUID | None) -> CampaignAccess | None:
    """The campaign to import into, or None for the user's own characters."""
    if not campaign_id:
        return None
    return access.to_campaign(request.user, UUID(str(campaign_id)))


def _converted(
    request: HttpRequest, source: bytes, campaign_access: CampaignAccess | None
) -> Conversion:
    rate_limits.count(READINGS, address_of(request))
    rules = None
    matches = chosen_matches(request.POST)
    if campaign_access:
        rules = rules_of(campaign_access.campaign.rules_id)
        matches = campaign_access.campaign.matches | matches
    done = convert(source, rules, matches, solo=partial(solo_rules, request.user))
    rules_changes(done.verdict)  # so that too many are refused before the preview
    return _with_thumbnail(done) if done.file.portrait else done


def _with_thumbnail(done: Conversion) -> Conversion:
    """With the portrait as it will be stored, or with a remark on why it cannot be."""
    try:
        portrait = base64.b64encode(portrait_of(done.file) or b"").decode()
    except BadInput as error:
        lost = Remark("differs", f"The portrait is left out. {error}")
        done = replace(done, remarks=(*done.remarks, lost))
        portrait = ""
    return replace(done, file=done.file.model_copy(update={"portrait": portrait}))


def _confirm(request: HttpRequest) -> HttpResponse:
    form = ConfirmForm(request.POST)
    valid = form.is_valid()
    campaign_access = _destination(request, form.cleaned_data.get("campaign"))
    try:
        done = _converted(request, form.source(), campaign_access)
    except BadInput as error:
        messages.error(request, str(error))
        return redirect("import")
    if valid and request.POST.get("do") == "import":
        with refusals(form):
            file = done.file.model_copy(update={"name": line(form.cleaned_data["name"])})
            user = user_or_new_guest(request)
            key = press_key(request)
            character = character_import.confirm(
                user, file, done.unknowns, campaign_access, key=key, verdict=done.verdict
            )
            messages.success(request, _next_step(character, campaign_access))
            if character.is_draft:
                return redirect("build-step", character.pk, REVIEW)
            return redirect(character)
    return _preview(request, form, done, campaign_access)


def _next_step(character: Character, campaign_access: CampaignAccess | None) -> str:
    if campaign_access and character.campaign_id is None:
        return f"{character} is imported, and waits for the GM of {campaign_access.campaign}."
    if not character.is_draft:
        return f"{character} is imported."
    then = "send it to the GM" if campaign_access and not campaign_access.is_gm else "start playing"
    return f"{character} is imported as a draft. Look it over, then {then}."


def _preview(
    request: HttpRequest,
    form: ConfirmForm,
    done: Conversion,
    campaign_access: CampaignAccess | None,
) -> HttpResponse:
    build = done.verdict.build
    campaign = campaign_access.campaign if campaign_access else None
    if campaign:
        content = rules_of(campaign.rules_id).content
        options_url = reverse("campaign-rules-options", args=[campaign.pk])
    else:
        content = solo_rules(request.user, build.ruleset)[0].content
        options_url = reverse("data-set-options", args=[build.ruleset.key])
    rows = match_rows(done.unknowns, content, window_of(request), options_url)
    findings = (*done.verdict.problems, *done.verdict.warnings)
    context = {
        "form": form,
        "done": done,
        "into": campaign,
        "ruleset": build.ruleset,
        "subtitle": build.ruleset.subtitle(build),
        "blocks": sheet_blocks(build)[1],
        "rows": rows,
        "match_lists": {row.choices.key: row.choices for row in rows}.values(),
        "findings": list(dict.fromkeys(problem.message for problem, _ in findings)),
    }
    return render(request, "imports/preview.html", context)
