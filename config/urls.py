from django.urls import include, path

urlpatterns = [path("", include("characters.urls"))]
