from django.urls import path

from characters.views import exports

urlpatterns = [
    path("characters/<uuid:character_id>/export/", exports.page, name="export"),
    path("characters/<uuid:character_id>/export/json/", exports.character_file, name="export-json"),
    path("characters/<uuid:character_id>/export/pdf/", exports.character_pdf, name="export-pdf"),
    path(
        "campaigns/<uuid:campaign_id>/characters/print/", exports.party_page, name="campaign-print"
    ),
    path("campaigns/<uuid:campaign_id>/pdf/", exports.party_pdf, name="campaign-pdf"),
    path("schema/character-1.json", exports.schema, name="character-schema"),
]
