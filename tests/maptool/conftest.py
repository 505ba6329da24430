import pytest

from tests.maptool.host import Host


@pytest.fixture
def host(tmp_path):
    host = Host(tmp_path).start()
    yield host
    host.stop()
