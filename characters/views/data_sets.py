"""A user's data sets, and turning one on for a campaign or a character outside any."""

import json
from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe

from characters import access
from characters.access import CampaignAccess
from characters.busy import Busy
from characters.exchange.data_set_file import write_kept
from characters.forms.base import refusals
from characters.forms.data_sets import DataSetSettingsForm
from characters.forms.imports import DataSetForm, match_options
from characters.jobs import waiting
from characters.models import Job, KeptDataSet, User
from characters.models.data_set import MAX_DATA_SETS, MAX_GUEST_DATA_SETS
from characters.operations import data_set_use, data_sets, rate_limits
from characters.operations.jobs import start_job
from characters.presenters.data_sets import Use, report_on, uses_in, uses_of
from characters.presenters.long_lists import OPTIONS, DropDown, window_of
from characters.presenters.rulebook import Rulebook, rulebook
from characters.presenters.rules_preview import impact_of
from characters.queries.data_sets import Shortfall, as_read, default_sets, sets_of, solo_rules
from characters.views.replies import (
    address_of,
    back,
    download,
    flashing,
    form_page,
    in_background,
    posted,
)
from characters.views.visitors import user_or_new_guest
from rulesets import all_rulesets
from rulesets.core.amendments import amendments
from rulesets.core.homebrew import with_entries
from rulesets.core.importing.data_sets import data_set_name, games_with_data_sets
from rulesets.core.lists import Size
from rulesets.core.text import counted, line

LINES = "application/x-ndjson"
USES_A_PAGE = 12
CHANGES_A_PAGE = 30
# A stranger can load one, and reading it keeps the worker busy for some seconds.
GUEST_LOADS = rate_limits.Limit("data sets without an account", most=10, minutes=60)


@form_page
def listing(request: HttpRequest) -> HttpResponse:
    form = DataSetForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals(form, "file"):
            return redirect(_start(request, form, "Loading a data set"))
    context = {
        "form": form,
        "sets": sets_of(request.user),
        "games": games_with_data_sets(),
        "most": MAX_DATA_SETS,
        "most_for_guests": MAX_GUEST_DATA_SETS,
    }
    return render(request, "imports/data_sets.html", context)


def _start(request: HttpRequest, form: DataSetForm, title: str, **ids: UUID) -> Job:
    if not isinstance(request.user, User) or request.user.is_guest:
        rate_limits.count(GUEST_LOADS, address_of(request))
    upload = form.cleaned_data["file"]
    arguments = {key: str(pk) for key, pk in ids.items()} | {"name": line(upload.name, 1000)}
    return start_job(
        Job.Kind.DATA_SET,
        user_or_new_guest(request),
        title=title,
        came_from=request.path,
        arguments=arguments,
        upload=upload,
    )


def _own_set(request: HttpRequest, set_id: UUID) -> KeptDataSet:
    return get_object_or_404(access.someone(request.user).data_sets, pk=set_id)


@form_page
def kept_set(request: HttpRequest, set_id: UUID) -> HttpResponse:
    kept = _own_set(request, set_id)
    stored = {"name": kept.name, "is_default": kept.is_default}
    form = DataSetSettingsForm(posted(request), initial=stored)
    if form.is_valid():
        with refusals(form):
            data_sets.describe(kept.owner, kept.pk, **form.cleaned_data)
            messages.success(request, "Saved.")
            return redirect(kept)
    context = {
        "kept": kept,
        "form": form,
        "is_crowded_out": kept.is_default and kept not in default_sets(kept.owner, kept.game),
        "page": Paginator(uses_of(kept), USES_A_PAGE).get_page(request.GET.get("page")),
        "report": report_on(kept.game, as_read(kept)),
    }
    return render(request, "imports/data_set_kept.html", context)


@form_page
def replace(request: HttpRequest, set_id: UUID) -> HttpResponse:
    kept = _own_set(request, set_id)
    form = DataSetForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals(form, "file"):
            return redirect(_start(request, form, f"Replacing {kept}", replacing=kept.pk))
    return render(request, "imports/data_set_replace.html", {"kept": kept, "form": form})


@require_POST
def remove(request: HttpRequest, set_id: UUID) -> HttpResponse:
    kept = _own_set(request, set_id)
    with flashing(request, f"{kept} is removed. Characters and campaigns that have it keep it."):
        data_sets.remove(kept.owner, kept.pk)
    return redirect("data-sets")


@require_safe
def export(request: HttpRequest, set_id: UUID) -> HttpResponse:
    kept = _own_set(request, set_id)
    with flashing(request):
        content, loss = write_kept(kept)
        if loss:
            messages.warning(request, f"In the download of {kept}: {loss}")
        return download(content, kept.name, "rules.json", "application/json")
    return redirect(kept)


@require_safe
def options(request: HttpRequest, game: str) -> HttpResponse:
    """A page of an import preview's long drop-down, where the sheet goes to no campaign."""
    ruleset = next((one for one in all_rulesets() if one.key == game), None)
    key = request.GET.get("kinds", "")
    kinds = tuple(key.split(" "))
    if ruleset is None or len(ruleset.stock.kinds.keys() & kinds) < len(kinds):
        raise Http404
    rules, _ = solo_rules(request.user, ruleset)
    listed = match_options(rules.content, kinds)
    return HttpResponse(DropDown(key, listed, window_of(request), Size(0, OPTIONS.page)).select({}))


@form_page
def data_set(request: HttpRequest, **place: UUID) -> HttpResponseBase:
    """The user's sets as these rules have them, and the upload of another."""
    book = rulebook(request.user, place, edit=True)
    if request.path != book.url("data-set"):
        return _joined_since(request, book)
    form = DataSetForm(posted(request), request.FILES or None)
    context = book.context | {"form": form, "kind": data_set_name(book.rules.ruleset)}
    if form.is_valid():
        with refusals(form, "file"):
            key = "campaign" if isinstance(book.place, CampaignAccess) else "character"
            job = _start(
                request, form, f"Adding a data set to {book.owner}", **{key: book.owner.pk}
            )
            if in_background(request):
                return redirect(job)
            if request.headers.get("Accept") == LINES:
                return _streamed(job)
            *_, context["job"] = waiting.watch(job)
            book = rulebook(request.user, place, edit=True)
    return render(request, "imports/data_set.html", context | {"uses": uses_in(book)})


def _joined_since(request: HttpRequest, book: Rulebook) -> HttpResponse:
    """What was meant for one character must not change the rules of a campaign that it is in."""
    messages.error(request, f"That character follows the rules of {book.owner}. Nothing was added.")
    return redirect(book.url("data-set"))


def _streamed(job: Job) -> StreamingHttpResponse:
    lines = (json.dumps(line) + "\n" for line in _progress(job))
    return StreamingHttpResponse(lines, content_type=LINES, headers={"X-Accel-Buffering": "no"})


def _progress(job: Job) -> Iterator[dict[str, Any]]:
    """For programs: how far it has got, and last of all the report."""
    try:
        for seen in waiting.watch(job):
            if seen.total:
                yield {"done": seen.done, "total": seen.total}
    except Busy as error:  # too late for a 503, as the reply has begun
        yield {"html": render_to_string("imports/data_set_result.html", {"trouble": str(error)})}
    else:
        yield {"html": render_to_string("imports/data_set_result.html", {"job": job})}


@form_page
def use(request: HttpRequest, set_id: UUID, **place: UUID) -> HttpResponse:
    """A POST turns a set on. The page shows the entries that differ from these rules' own."""
    book = rulebook(request.user, place, edit=True)
    kept = _own_set(request, set_id)
    here = Use(kept, book)
    if request.path != here.url:
        return _joined_since(request, book)
    if request.method == "POST":
        with flashing(request):
            changed = data_set_use.turn_on(
                book.place, kept.pk, replacing=request.POST.get("replacing", "")
            )
            messages.success(request, _news(book, kept, changed))
            return back(request, book.url("data-set"))
    elif here.lacking.differing:
        with flashing(request):
            return _review(request, here)
    if request.POST.get("replacing"):
        return redirect(here.url)
    return back(request, book.url("data-set"))


def _news(book: Rulebook, kept: KeptDataSet, changed: Shortfall) -> str:
    if not changed:
        return f"Nothing of {kept} had to be added to {book.owner}."
    done = []
    if changed.missing:
        done.append(f"{counted(len(changed.missing), 'entry', 'entries')} added")
    if changed.differing:
        done.append(f"{counted(len(changed.differing), 'entry', 'entries')} replaced")
    return f"{book.owner} now has {kept}: {' and '.join(done)}."


def _review(request: HttpRequest, here: Use) -> HttpResponse:
    book = here.book
    after = with_entries(book.rules, [*here.lacking.missing, *here.lacking.differing])
    changed = [one for one in amendments(book.rules, after) if one.verb != "Added"]
    context = {
        "use": here,
        "page": Paginator(changed, CHANGES_A_PAGE).get_page(request.GET.get("page")),
        "impact": impact_of(book, after, changed),
        "stamp": data_set_use.stamp(here.kept, book.revision_id),
    }
    return render(request, "imports/data_set_review.html", book.context | context)
