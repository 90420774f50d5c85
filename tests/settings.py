"""The product's settings, with a data folder that is thrown away and a quick password hash."""

import atexit
import os
import shutil
import tempfile

os.environ["HOLOSHEET_DATA"] = tempfile.mkdtemp(prefix="holosheet-test-")
atexit.register(shutil.rmtree, os.environ["HOLOSHEET_DATA"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import DATA, DATABASES, MIDDLEWARE  # noqa: E402

MIDDLEWARE.remove("characters.jobs.worker.WorkerMiddleware")  # a test starts its own worker
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
DATABASES["default"]["CONN_MAX_AGE"] = 0  # the live server's threads would keep theirs open
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, not memory, so that threads have connections of their own and really race.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
