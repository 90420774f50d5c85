"""Sessions that a late reply to another tab cannot end."""

from django.conf import settings
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse


class KeptSessionMiddleware(SessionMiddleware):
    """Deletes the cookie only in the request that ends the session.

    Django also deletes it when a request names a session that has gone. But signing in replaces
    the session, so a poll or a retry that set out just before would delete the new cookie.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        if not request.session.modified:
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        return response
