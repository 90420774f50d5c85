from django.urls import path

from characters.api import docs
from characters.api.root import api, no_call

urlpatterns = [
    path("api/v1/", no_call, name="api-home"),
    path("api/v1/docs", docs.page, name="api-docs"),
    path("api/v1/", api.urls),
]
