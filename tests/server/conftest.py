import pytest

from tests.server.table import Server


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as server:
        yield server


@pytest.fixture
def server(shared_server):
    shared_server.bridge.pairing.renew()
    with shared_server.visit():
        yield shared_server
