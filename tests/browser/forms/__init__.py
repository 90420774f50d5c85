"""Every form that writes, and how a person fills it in. Each module holds one subject's."""

import pkgutil
from importlib import import_module

MODULES = [import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)]
FORMS = [form for module in MODULES for form in getattr(module, "FORMS", ())]

# These take a POST from programs. A browser is always sent on to one of their steps first.
WITHOUT_A_FORM = {"build", "advance"}
