from django.http import HttpRequest, HttpResponse
from django.urls import path

from characters import access
from config.urls import urlpatterns as product


def floor(request: HttpRequest) -> HttpResponse:
    """The least that a signed-in page can do."""
    return HttpResponse(f"Hello, {access.someone(request.user)}.\n", "text/plain")


urlpatterns = [path("floor", floor), *product]
