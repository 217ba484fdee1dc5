"""The application without a server process, for tests that each need their own settings."""

from contextlib import contextmanager

from starlette.testclient import TestClient

from paperpitch.i18n.catalogue import LOCALES, Languages
from paperpitch.server.services.arcade import Arcade
from paperpitch.server.services.settings import Settings
from paperpitch.server.store.database import open_database
from paperpitch.server.web.addresses import Addresses
from paperpitch.server.web.app import create_app
from paperpitch.server.web.caller import Site

_PEER = "x-test-peer"


def from_peer(address, **headers):
    """Headers that make a request seem to arrive from `address`. Nothing is sent anywhere."""
    return {_PEER: address, **{name.replace("_", "-"): value for name, value in headers.items()}}


@contextmanager
def arcade_client(folder, public=None, **settings):
    engine = open_database(str(folder / "games.db"))
    site = Site(Arcade(engine, Settings(**settings)), Languages(LOCALES), Addresses(public))
    app = create_app(site, warm_up=False)

    async def with_peer(scope, receive, send):
        peer = dict(scope.get("headers", ())).get(_PEER.encode(), b"192.0.2.1")
        await app({**scope, "client": (peer.decode(), 1)}, receive, send)

    with TestClient(with_peer, raise_server_exceptions=False) as client:
        client.application = app
        yield client
    engine.dispose()
