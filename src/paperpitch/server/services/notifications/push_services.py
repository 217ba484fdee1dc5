"""Where notices may be sent. A browser names its own endpoint, so it could name anything."""

import ipaddress
import re
from collections.abc import Collection, Iterable

# Chrome and its kin, Firefox, Safari, and Edge on Windows.
_KNOWN = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)"
)
# So strict that no two parsers can disagree about the host.
_ENDPOINT = re.compile(r"(https?://[a-z0-9.-]+(?::\d+)?)/[!-~]*")


def origin_of(endpoint: str) -> str:
    found = _ENDPOINT.fullmatch(endpoint)
    return found[1] if found else ""


def is_allowed(endpoint: str, named: Collection[str]) -> bool:
    origin = origin_of(endpoint)
    return origin in named or _KNOWN.fullmatch(origin) is not None


def is_public(address: str) -> bool:
    found = ipaddress.ip_address(address)
    found = getattr(found, "ipv4_mapped", None) or found
    return found.is_global and not found.is_multicast


def checked_services(hosts: Iterable[str]) -> tuple[str, ...]:
    """The origins of the services that the host names."""
    origins = []
    for host in hosts:
        name = host.strip().lower().removeprefix("https://").rstrip("/")
        # An address would be connected to without being resolved, and so without being checked.
        if not re.fullmatch(r"([a-z0-9-]+\.)+[a-z][a-z0-9-]*(:\d+)?", name):
            raise ValueError(f"it must be a host's name, such as push.example.org, not {host!r}")
        origins.append(f"https://{name.removesuffix(':443')}")
    return tuple(origins)
