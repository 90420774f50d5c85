"""The page for someone who has typed too many wrong passwords."""

import math
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from characters.forms.accounts import attempted_name
from characters.views.replies import address_of
from rulesets.core.text import counted


def _time_left(name: str, address: str) -> timedelta:
    """Axes counts each browser's failures apart, and forgets each count on its own clock.

    The lock-out ends when the counts that remain add up to less than the limit.
    """
    attempts = AccessAttempt.objects.filter(username=name, ip_address=address)
    failures = 0
    for attempt in attempts.order_by("-attempt_time"):
        failures += attempt.failures_since_start
        if failures >= settings.AXES_FAILURE_LIMIT:
            left: timedelta = attempt.attempt_time + settings.AXES_COOLOFF_TIME - timezone.now()
            return left
    return timedelta(0)


def locked_out(
    request: HttpRequest, response: HttpResponse, credentials: Mapping[str, Any] | None
) -> HttpResponse:
    left = _time_left(attempted_name(request, credentials), address_of(request))
    seconds = max(math.ceil(left.total_seconds()), 1)
    context = {"wait": counted(math.ceil(seconds / 60), "minute")}
    page = render(request, "accounts/locked.html", context, status=429)
    page["Retry-After"] = str(seconds)
    return page
