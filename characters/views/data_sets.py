"""Another tool's data set as a campaign's homebrew."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import IO, Any
from uuid import UUID

from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_http_methods

from characters import access
from characters.access import Table
from characters.forms.imports import DataSetForm
from characters.operations.imports import add_data_set
from characters.rules import rules_of
from characters.views.replies import posted
from rulesets.core import BadInput
from rulesets.core.guide import guide_of
from rulesets.core.importing.data_sets import DataSet, Progress, data_set_name, read_data_set

LINES = "application/x-ndjson"

Report = dict[str, Any]


@require_http_methods(["GET", "HEAD", "POST"])
def data_set(request: HttpRequest, campaign_id: UUID) -> HttpResponseBase:
    table = access.table(request.user, campaign_id, gm=True)
    form = DataSetForm(posted(request), request.FILES or None)
    context = {"table": table, "form": form, "kind": data_set_name(table.campaign.game)}
    if form.is_valid():
        steps = _steps(table, form.cleaned_data["file"])
        if request.headers.get("Accept") == LINES:
            # Compressing or buffering the reply would hold the progress back until the end.
            headers = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}
            return StreamingHttpResponse(map(_line, steps), content_type=LINES, headers=headers)
        *_, context["report"] = steps
    return render(request, "imports/data_set.html", context)


def _steps(table: Table, file: IO[bytes]) -> Iterator[Any]:
    """Progress, and then the report. Nothing is stored until all of it has been read."""
    try:
        for step in read_data_set(file, rules_of(table.campaign.rules_id)):
            yield step if isinstance(step, Progress) else _stored(table, step)
    except BadInput as error:
        yield {"error": str(error)}


def _stored(table: Table, found: DataSet) -> Report:
    changed, added = add_data_set(table, found), defaultdict(list)
    guide = guide_of(table.campaign.game)
    for entry in found.entries:
        added[guide.plural(entry.kind)].append(entry.name)
    return {"found": found, "changed": changed, "added": dict(added), "campaign": table.campaign}


def _line(step: Progress | Report) -> str:
    if isinstance(step, Progress):
        return json.dumps({"done": step.done, "total": step.total}) + "\n"
    html = render_to_string("imports/data_set_report.html", {"report": step})
    return json.dumps({"html": html}) + "\n"
