"""The WSGI application, warmed up before its first request."""

import gc
import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db.backends.signals import connection_created
from django.urls import reverse

from config.bodies import reading_bodies
from config.environment import limit_lock_waits
from rulesets import all_rulesets

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
application = reading_bodies(get_wsgi_application(), settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
connection_created.connect(limit_lock_waits)

# Load every view and all content now, so that no visitor waits for it, and then keep the garbage
# collector from walking it again in the middle of requests.
reverse("home")
for ruleset in all_rulesets():
    ruleset.rules()
gc.freeze()
gc.set_threshold(10_000)
