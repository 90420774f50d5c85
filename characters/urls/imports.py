from django.urls import path

from characters.views import data_sets, imports

urlpatterns = [
    path("import/", imports.import_page, name="import"),
    path(
        "campaigns/<uuid:campaign_id>/homebrew/data-set/",
        data_sets.data_set,
        name="campaign-data-set",
    ),
]
