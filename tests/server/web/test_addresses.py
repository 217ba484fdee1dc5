from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
from starlette.datastructures import URL

from paperpitch.server.web import addresses
from paperpitch.server.web.addresses import Addresses

HOME = "http://192.168.1.5:8000"
PUBLIC = "https://pitch.example.org"


@pytest.mark.parametrize(
    ("known", "visited", "invitation"),
    [
        (Addresses(), "http://localhost:8000/t/x", ("http://localhost:8000", "computer")),
        (Addresses(), "http://[::1]:8000/", ("http://[::1]:8000", "computer")),
        (Addresses(), f"{PUBLIC}/t/x", (PUBLIC, "anywhere")),
        (Addresses(network=HOME), "http://127.0.0.1:8000/", (HOME, "network")),
        (Addresses(network=HOME), "http://0.0.0.0:8000/", (HOME, "network")),
        (Addresses(network=HOME), "http://den.local/", ("http://den.local", "network")),
        (Addresses(PUBLIC, HOME), HOME, (PUBLIC, "anywhere")),
    ],
)
def test_an_invitation_has_the_widest_address_and_knows_its_reach(known, visited, invitation):
    assert known.for_invitation(URL(visited)) == invitation


@pytest.mark.parametrize("typed", [f"{PUBLIC}/", " HTTPS://Pitch.Example.org:443 "])
def test_a_public_url_becomes_the_origin_that_browsers_send(typed):
    assert addresses.checked_public_url(typed) == PUBLIC


@pytest.mark.parametrize("typed", ["pitch.example.org", f"{PUBLIC}/games", "https://"])
def test_a_public_url_must_be_an_origin(typed):
    with pytest.raises(ValueError, match="it must"):
        addresses.checked_public_url(typed)


@pytest.mark.parametrize(
    ("routed", "chosen"), [(("10.0.0.7", 1), "10.0.0.7"), (OSError("no route"), "192.168.56.1")]
)
def test_the_default_routes_address_is_preferred_and_then_a_home_networks(
    monkeypatch, routed, chosen
):
    own = ["127.0.0.1", ("fe80::1", 0, 2), "172.17.0.1", "192.168.56.1", "10.0.0.7"]
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=ip)]) for ip in own]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    probe = MagicMock()
    probe.return_value.__enter__.return_value.getsockname.side_effect = [routed]
    monkeypatch.setattr(addresses.socket, "socket", probe)
    assert addresses.network_host("0.0.0.0") == chosen
    assert addresses.network_host("127.0.0.1") is None
