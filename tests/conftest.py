import pytest
from hypothesis import settings

from paperpitch.server.store.database import open_database
from tests.backends import PostgreSQL, Redis
from tests.serving import Server

pytest_plugins = ["tests.browser.fixtures", "tests.selection"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for every test that neither kills nor configures it."""
    with Server(tmp_path_factory.mktemp("server"), "--limit", "all=off") as running:
        yield running
    assert "Traceback" not in running.output, running.output


@pytest.fixture(scope="session")
def postgresql():
    with PostgreSQL() as running:
        yield running


@pytest.fixture(scope="session")
def redis():
    with Redis() as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """An empty database, of each kind in turn."""
    if request.param == "sqlite":
        return str(tmp_path / "games.db")
    return request.getfixturevalue("postgresql").new_database()


@pytest.fixture
def engine(database_url):
    engine = open_database(database_url)
    yield engine
    engine.dispose()


@pytest.fixture(scope="session")
def cluster(tmp_path_factory, postgresql, redis):
    """Two servers of one PostgreSQL database and one Redis, for tests that kill none of them."""
    flags = ["--redis", redis.url, "--limit", "all=off"]
    database = postgresql.new_database()
    with (
        Server(tmp_path_factory.mktemp("first"), *flags, database=database) as first,
        Server(tmp_path_factory.mktemp("second"), *flags, database=database) as second,
    ):
        yield first, second
    assert "Traceback" not in first.output + second.output, first.output + second.output


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def any_server(request):
    """A shared server on each kind of database in turn."""
    if request.param == "sqlite":
        return request.getfixturevalue("server")
    return request.getfixturevalue("cluster")[0]
