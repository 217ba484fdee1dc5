"""Where a friend can reach this server."""

import ipaddress
import socket
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

import ifaddr
from starlette.datastructures import URL

# Home routers hand out the first two. Virtual machines and containers mostly take the third.
_PRIVATE_NETWORKS = [
    ipaddress.ip_network(n) for n in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")
]
_ANY_DISTANT_HOST = ("203.0.113.1", 9)  # Reserved for documentation, by RFC 5737.


class Origin(NamedTuple):
    url: str
    reach: Literal["anywhere", "network", "computer"]


@dataclass(frozen=True)
class Addresses:
    public: str | None = None
    network: str | None = None
    """The server's address on the local network, if it listens there."""
    temporary: bool = False
    """The public address is a tunnel's, and is new at each start."""

    def for_invitation(self, visited: URL) -> Origin:
        """The widest address known: the host's own may be one that works for nobody else."""
        own = origin(f"{visited.scheme}://{visited.netloc}")
        if self.public:
            return origin(self.public)
        return origin(self.network) if own.reach == "computer" and self.network else own


def origin(url: str) -> Origin:
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        if host.rpartition(".")[2] == "localhost":
            return Origin(url, "computer")
        return Origin(url, "network" if "." not in host or host.endswith(".local") else "anywhere")
    if address.is_loopback or address.is_unspecified:
        return Origin(url, "computer")
    return Origin(url, "anywhere" if address.is_global else "network")


def checked_public_url(url: str) -> str:
    parts = urlsplit(url.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ValueError("it must start with https:// or http://, as in https://pitch.example.org")
    if parts.path.strip("/") or parts.query or parts.fragment or parts.username:
        raise ValueError("it must be a host alone, with no path, as in https://pitch.example.org")
    usual_port = {"http": 80, "https": 443}[parts.scheme]
    netloc = parts.netloc.rpartition(":")[0] if parts.port == usual_port else parts.netloc
    return f"{parts.scheme}://{netloc.lower()}"


def http_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def network_host(bound: str) -> str | None:
    """This computer's address for others, when it listens on the IP address `bound`."""
    address = ipaddress.ip_address(bound)
    if not address.is_unspecified:
        return None if address.is_loopback else bound
    return _on_default_route() or _likeliest_adapter()


def _on_default_route() -> str | None:
    """Connecting a datagram socket chooses its route, and sends nothing."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(_ANY_DISTANT_HOST)
        return str(probe.getsockname()[0])
    return None


def _likeliest_adapter() -> str | None:
    """For a network with no way out, such as a classroom's own router."""
    own = [
        ipaddress.ip_address(ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    private = [ip for network in _PRIVATE_NETWORKS for ip in own if ip in network]
    others = [ip for ip in own if not ip.is_loopback and not ip.is_link_local]
    return next(map(str, private + others), None)
