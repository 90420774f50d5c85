from django.urls import URLPattern, include, path

from characters.views import data_sets, imports


def _for_rules(prefix: str) -> list[URLPattern]:
    """The same pages serve a campaign, and a character outside any."""
    return [
        path("", data_sets.data_set, name=f"{prefix}-data-set"),
        path("<uuid:set_id>/", data_sets.use, name=f"{prefix}-data-set-use"),
    ]


urlpatterns = [
    path("import/", imports.import_page, name="import"),
    path("data-sets/", data_sets.listing, name="data-sets"),
    path("data-sets/options/<slug:game>/", data_sets.options, name="data-set-options"),
    path("data-sets/<uuid:set_id>/", data_sets.kept_set, name="data-set"),
    path("data-sets/<uuid:set_id>/replace/", data_sets.replace, name="data-set-replace"),
    path("data-sets/<uuid:set_id>/remove/", data_sets.remove, name="data-set-remove"),
    path("data-sets/<uuid:set_id>/export/", data_sets.export, name="data-set-export"),
    path("campaigns/<uuid:campaign_id>/homebrew/data-set/", include(_for_rules("campaign"))),
    path("characters/<uuid:character_id>/homebrew/data-set/", include(_for_rules("solo"))),
]
