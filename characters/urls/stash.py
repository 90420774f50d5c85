from django.urls import include, path

from characters.views import loot, stash

of_the_stash = [
    path("", stash.page, name="campaign-stash"),
    path("item/", stash.item, name="stash-item"),
    path("credits/", stash.credits, name="stash-credits"),
    path("split/", stash.split, name="stash-split"),
    path("why/", stash.why, name="stash-why"),
    path("moves/", stash.moves, name="stash-moves"),
    path("moves/<uuid:transfer_id>/undo/", stash.undo, name="undo-transfer"),
]

of_loot = [
    path("", loot.catalogue, name="campaign-loot"),
    path("own/", loot.own_item, name="loot-item"),
    path("fallen/", loot.fallen, name="loot-fallen"),
    path("credits/", loot.credits, name="loot-credits"),
]

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/stash/", include(of_the_stash)),
    path("campaigns/<uuid:campaign_id>/loot/", include(of_loot)),
]
