import os

import pytest
from django.core.signals import request_finished
from hypothesis import settings

from tests import strict_templates

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")
strict_templates.install()


@pytest.fixture(autouse=True)
def _templates_name_only_what_exists():
    yield
    undefined = sorted(strict_templates.undefined)
    strict_templates.undefined.clear()
    if os.environ.get("STRICT_TEMPLATES"):
        assert not undefined


@pytest.fixture
def world(db):
    """A D6 campaign with a GM, two players and an outsider."""
    from tests.world import World

    return World()


@pytest.fixture
def worker(transactional_db):
    """A worker's threads, for a test whose server is live."""
    from characters.jobs.worker import Worker

    running = Worker()
    running.start()
    yield running
    running.stop()


@pytest.fixture
def mailoutbox(mailoutbox):
    """Letters leave when a request ends, as if the worker were very quick."""
    from tests.jobs import do_jobs

    def after_a_request(**details):
        do_jobs()

    request_finished.connect(after_a_request)
    yield mailoutbox
    request_finished.disconnect(after_a_request)
