from django.urls import include, path

from characters.views import table

one = [
    path("", table.screen, name="campaign-table"),
    path("act/", table.act, name="table-act"),
    path("rolls/<uuid:roll_id>/", table.roll, name="table-roll"),
]

urlpatterns = [path("campaigns/<uuid:campaign_id>/table/", include(one))]
