from django.urls import include, path

urlpatterns = [path("", include("characters.urls"))]

handler400 = "characters.views.unavailable.bad_request"
handler500 = "characters.views.unavailable.server_error"
