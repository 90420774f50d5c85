import pytest

from tests.cluster import Cluster
from tests.installation.running import PATIENCE, Installation


@pytest.fixture
def laptop(tmp_path):
    return Installation(tmp_path / "laptop")


@pytest.fixture
def cluster():
    """A PostgreSQL of the test's own, which it may stop."""
    with Cluster() as started:
        yield started


@pytest.fixture
def hosted(tmp_path, cluster):
    url = f"{cluster.url}?connect_timeout={PATIENCE}"
    return Installation(tmp_path / "hosted", DATABASE_URL=url)
