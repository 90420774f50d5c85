from django.urls import path

from characters.views import exports

urlpatterns = [
    path("characters/<uuid:character_id>/export/", exports.page, name="export"),
    path("characters/<uuid:character_id>/export/json/", exports.character_file, name="export-json"),
    path("schema/character-1.json", exports.schema, name="character-schema"),
]
