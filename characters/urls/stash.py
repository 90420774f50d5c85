from django.urls import include, path

from characters.views import stash

one = [
    path("", stash.page, name="campaign-stash"),
]

urlpatterns = [path("campaigns/<uuid:campaign_id>/stash/", include(one))]
