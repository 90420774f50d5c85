from django.urls import include, path

from characters.views import adversaries, match_ups, prepare

prepared = [
    path("", prepare.overview, name="campaign-prepare"),
    path("encounters/<uuid:encounter_id>/", prepare.encounter, name="saved-encounter"),
    path("encounters/<uuid:encounter_id>/start/", prepare.start, name="start-encounter"),
    path("encounters/<uuid:encounter_id>/delete/", prepare.delete, name="delete-encounter"),
    path("encounters/<uuid:encounter_id>/match-ups/", match_ups.prepared, name="saved-match-ups"),
    path("adversaries/new/<slug:kind>/", adversaries.create, name="new-adversary"),
    path("adversaries/export/", adversaries.export, name="export-adversaries"),
    path("adversaries/keep/", adversaries.keep, name="keep-adversary"),
    path("adversaries/load/", adversaries.load, name="load-adversaries"),
    path("adversaries/<uuid:adversary_id>/", adversaries.edit, name="adversary"),
    path("adversaries/<uuid:adversary_id>/delete/", adversaries.delete, name="delete-adversary"),
]

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/prepare/", include(prepared)),
    path(
        "campaigns/<uuid:campaign_id>/table/match-ups/", match_ups.at_table, name="table-match-ups"
    ),
]
