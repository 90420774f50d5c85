"""Routes: each module here is one subject. Every route has a row in the tests' table of roles."""

import pkgutil

from django.urls import include, path

urlpatterns = [
    path("", include(f"{__name__}.{module.name}")) for module in pkgutil.iter_modules(__path__)
]
