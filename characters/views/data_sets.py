"""Another tool's data set as a campaign's homebrew."""

import json
from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string

from characters import access
from characters.busy import Busy
from characters.forms.base import refusals
from characters.forms.imports import DataSetForm
from characters.jobs import waiting
from characters.models import Job
from characters.operations.jobs import start_job
from characters.views.replies import form_page, in_background, posted
from rulesets.core.importing.data_sets import data_set_name

LINES = "application/x-ndjson"


@form_page
def data_set(request: HttpRequest, campaign_id: UUID) -> HttpResponseBase:
    campaign_access = access.to_campaign(request.user, campaign_id, gm=True)
    form = DataSetForm(posted(request), request.FILES or None)
    context = {
        "campaign_access": campaign_access,
        "form": form,
        "kind": data_set_name(campaign_access.campaign.game),
    }
    if form.is_valid():
        with refusals(form, "file"):
            job = start_job(
                Job.Kind.DATA_SET,
                campaign_access.user,
                title=f"Adding a data set to {campaign_access.campaign}",
                came_from=request.path,
                arguments={"campaign": str(campaign_id)},
                upload=form.cleaned_data["file"],
            )
            if in_background(request):
                return redirect(job)
            if request.headers.get("Accept") == LINES:
                return _streamed(job)
            *_, ended = waiting.watch(job)
            context["job"] = ended
    return render(request, "imports/data_set.html", context)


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
