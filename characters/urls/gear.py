from django.urls import path

from characters.views import items

urlpatterns = [
    path("characters/<uuid:character_id>/gear/item/", items.item, name="item"),
]
