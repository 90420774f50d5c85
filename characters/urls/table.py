from django.urls import include, path

from characters.views import table, table_dialogs

one = [
    path("", table.screen, name="campaign-table"),
    path("act/", table.act, name="table-act"),
    path("rolls/<uuid:roll_id>/", table.roll, name="table-roll"),
    path("attacks/<int:attack_id>/", table_dialogs.attack, name="table-attack"),
    path("aim/", table_dialogs.aim, name="table-aim"),
    path("hit/", table_dialogs.hit, name="table-hit"),
    path("menu/", table_dialogs.menu, name="table-menu"),
    path("why/", table_dialogs.why, name="table-why"),
    path("best/", table_dialogs.best, name="table-best"),
    path("order/", table_dialogs.order, name="table-order"),
    path("call/", table_dialogs.call, name="table-call"),
    path("add/", table_dialogs.add, name="table-add"),
]

urlpatterns = [path("campaigns/<uuid:campaign_id>/table/", include(one))]
