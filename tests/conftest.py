import gc
from random import Random

import pytest
from django.core.signals import request_finished
from hypothesis import settings

from tests import strict_templates

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")
strict_templates.install()

DATABASE_FIXTURES = {"db", "transactional_db", "live_server"}


def pytest_addoption(parser):
    parser.addoption("--exhaustive", action="store_true", help="Add the tests marked exhaustive.")


@pytest.hookimpl(tryfirst=True)  # before -m chooses among them
def pytest_collection_modifyitems(config, items):
    for item in items:
        if item.get_closest_marker("django_db") or DATABASE_FIXTURES & set(item.fixturenames):
            item.add_marker(pytest.mark.database)
    if not config.getoption("--exhaustive"):
        left_out = [item for item in items if item.get_closest_marker("exhaustive")]
        config.hook.pytest_deselected(items=left_out)
        items[:] = [item for item in items if not item.get_closest_marker("exhaustive")]


def pytest_collection_finish():
    """As the server does, keep the garbage collector from walking all that is loaded by now."""
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.fixture(autouse=True)
def _templates_name_only_what_exists():
    yield
    undefined = sorted(strict_templates.undefined)
    strict_templates.undefined.clear()
    assert not undefined


@pytest.fixture(autouse=True)
def _seeded_dice(monkeypatch):
    monkeypatch.setattr("characters.operations.play_events.DICE", Random(0))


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
