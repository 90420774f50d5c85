from django.urls import path

from characters.views import archives

urlpatterns = [
    path("campaigns/import/", archives.bring_in, name="import-campaign"),
    path("campaigns/<uuid:campaign_id>/archive/", archives.export, name="campaign-archive"),
    path("account/export/", archives.export_account, name="account-export"),
]
