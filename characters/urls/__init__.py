"""Routes: each module here is one subject. Every route has a row in the tests' table of roles."""

import pkgutil

from django.urls import include, path

POLLED = ["table", "characters"]  # routes are tried in turn, so the busiest come first
OTHERS = [module.name for module in pkgutil.iter_modules(__path__) if module.name not in POLLED]

urlpatterns = [path("", include(f"{__name__}.{name}")) for name in POLLED + OTHERS]
