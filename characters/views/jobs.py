"""A job's progress, and its download."""

from datetime import timedelta
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.urls import resolve
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters import access
from characters.models import Job
from characters.operations import jobs
from characters.views.replies import file_of, is_htmx

PATIENCE = timedelta(seconds=15)  # by then an idle worker would have taken it


def _own_job(request: HttpRequest, job_id: UUID) -> Job | None:
    return jobs.jobs_of(access.someone(request.user)).filter(pk=job_id).first()


@never_cache
@require_safe
def page(request: HttpRequest, job_id: UUID) -> HttpResponse:
    job = _own_job(request, job_id)
    if job is None:
        return render(request, "jobs/gone.html", {"most": jobs.MOST_KEPT}, status=404)
    if job.is_finished:
        jobs.note_seen(job)
    context = {
        "job": job,
        "standing": _progress_text(job),
        "most": jobs.MOST_KEPT,
        "has_lost_campaign": job.is_finished and _has_lost_campaign(job),
        "oob": is_htmx(request),
    }
    return render(request, "jobs/state.html" if is_htmx(request) else "jobs/page.html", context)


def _has_lost_campaign(job: Job) -> bool:
    """Whether its links lead into a campaign that the asker is no longer in."""
    links = filter(None, [job.came_from, job.outcome.get("link")])
    campaigns = filter(None, [resolve(link).kwargs.get("campaign_id") for link in links])
    return any(access.role_in(job.user, campaign) is None for campaign in campaigns)


def _progress_text(job: Job) -> str:
    """What an unfinished job is doing, or waiting for."""
    if job.is_finished:
        return ""
    now = timezone.now()
    if job.status == Job.Status.RUNNING and job.due_at > now:
        return f"{job.stage or 'Starting'}…"
    if job.due_at > now:
        return f"{job.error} It will be tried again shortly."
    others = Job.objects.filter(status=Job.Status.RUNNING, due_at__gt=now)
    if others.exclude(kind=Job.Kind.MAIL).exists():
        return "Waiting for another import or download to finish…"
    if now - job.due_at > PATIENCE:
        return "The server’s worker is stopped or held up. This will start as soon as it can."
    return "Waiting to start…"


@never_cache
@require_safe
def download(request: HttpRequest, job_id: UUID) -> HttpResponse | StreamingHttpResponse:
    job = _own_job(request, job_id)
    if job is None:
        return render(request, "jobs/gone.html", {"most": jobs.MOST_KEPT}, status=404)
    if not job.outcome.get("download"):
        raise Http404
    return file_of(job)
