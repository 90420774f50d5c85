"""Small pieces that views of every subject use."""

from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import ip_address
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.http import (
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponseRedirect,
    QueryDict,
    StreamingHttpResponse,
)
from django.shortcuts import render
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods

from characters.middleware.presses import earlier_result, press_key
from characters.models import AdvanceRequest, Job
from characters.operations import jobs
from rulesets.core import BadInput
from rulesets.core.play import Params
from rulesets.core.traits import slug

# For a view that both draws a form and takes it.
form_page = require_http_methods(["GET", "HEAD", "POST"])


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def address_of(request: HttpRequest) -> str:
    """The visitor's address. Only the last forwarded one is trusted: our proxy added it."""
    forwarded = request.headers.get("X-Forwarded-For", "") if settings.BEHIND_PROXY else ""
    try:
        return str(ip_address(forwarded.split(",")[-1].strip()))
    except ValueError:
        return str(request.META.get("REMOTE_ADDR", ""))


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data, or None to leave it unbound."""
    return request.POST if request.method == "POST" else None


def action_key(request: HttpRequest, params: Params) -> str:
    """A script gives each press a key. Without one, all the buttons of a page share the page's."""
    if is_htmx(request):
        return params.text("key")
    return press_key(request)


def chosen_id(written: str) -> UUID:
    """The id that a button names."""
    try:
        return UUID(written)
    except ValueError:
        raise Http404 from None


def back(request: HttpRequest, fallback: str) -> HttpResponse:
    """Redirect to the page that the form's `next` names, if it is one of ours."""
    target = request.POST.get("next", "")
    ours = target.startswith("/") and url_has_allowed_host_and_scheme(target, None)
    return HttpResponseRedirect(target if ours else fallback)


@contextmanager
def flashing(request: HttpRequest, success: str = "") -> Iterator[None]:
    """Tell the next page how an operation went."""
    try:
        yield
    except BadInput as error:
        messages.error(request, str(error))
    else:
        if success:
            messages.success(request, success)


def report_status(request: HttpRequest, sent: AdvanceRequest) -> None:
    """Tell the next page what has become of a request to the GM."""
    if sent.is_pending:
        messages.success(request, "Sent to the GM.")
    elif sent.status == AdvanceRequest.Status.RETURNED:
        messages.error(request, f"Not approved, and sent back to the player. {sent.answer}")
    else:
        messages.success(request, f"{sent.get_status_display()}: {sent.character}.")


def refuse_second_award(request: HttpRequest) -> None:
    """After Back, a changed amount may be meant as a correction, which an award is not."""
    if earlier_result(request):
        raise BadInput(
            "You have already given an award from this form, and it stands. Send this again to "
            "give it as well, or undo the first one in the character's history."
        )


def notice(request: HttpRequest, error: BadInput, status: int, again: str = "") -> HttpResponse:
    """A refusal for a live page, shown without disturbing it. `again` is a press to offer."""
    context = {"notices": [str(error)], "stale": status == 409, "again": again}
    return render(request, "components/notices.html", context, status=status)


def nothing_new() -> HttpResponse:
    """The answer to a poll from a page that is up to date."""
    return HttpResponse(status=204)


def in_background(request: HttpRequest) -> bool:
    """Whether to answer with a job's page. Our forms ask for that, and programs get the result."""
    return "background" in request.POST


def attachment(name: str, extension: str) -> dict[str, str]:
    """The header of a file to save, under a name made of just the letters and digits of `name`."""
    disposition = content_disposition_header(True, f"{slug(name)[:80] or 'holosheet'}.{extension}")
    return {"Content-Disposition": disposition or ""}


def download(content: bytes, name: str, extension: str, content_type: str) -> HttpResponse:
    return HttpResponse(content, content_type, headers=attachment(name, extension))


def file_of(job: Job) -> HttpResponse | StreamingHttpResponse:
    """The download of a job that is done."""
    jobs.note_fetched(job)
    file = job.outcome["download"]
    headers = attachment(file["name"], file["extension"]) | {"Content-Length": str(file["size"])}
    pieces = jobs.read_file(job, is_upload=False)
    if file["size"] <= jobs.PIECE:
        return HttpResponse(b"".join(pieces), content_type=file["type"], headers=headers)
    return StreamingHttpResponse(pieces, content_type=file["type"], headers=headers)
