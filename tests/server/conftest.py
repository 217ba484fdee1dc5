import pytest

from tests.server.threaded import ThreadedServer


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ThreadedServer(tmp_path_factory.mktemp("server"), "--limit", "all=off") as running:
        yield running
