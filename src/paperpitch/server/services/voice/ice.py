"""The host's STUN and TURN servers, as a browser is told of them."""

import base64
import hmac
import re
from collections.abc import Sequence
from typing import Any

from paperpitch.i18n.message import quoted
from paperpitch.server.services.settings import Settings

CREDENTIAL_SECONDS = 3600

# RFC 7064 and RFC 7065. One address that a browser cannot parse makes it refuse them all.
_PLACE = r"(?:[\w.-]+|\[[0-9a-fA-F:.]+\])(?::(?P<port>[0-9]{1,5}))?"
_FORMS = {
    "stun": re.compile(rf"stuns?:{_PLACE}", re.ASCII),
    "turn": re.compile(rf"turns?:{_PLACE}(?:\?transport=(?:udp|tcp))?", re.ASCII),
}


def check_servers(stun: Sequence[str], turn: Sequence[str], secret: str | None) -> None:
    for kind, urls in (("stun", stun), ("turn", turn)):
        for url in urls:
            form = _FORMS[kind].fullmatch(url)
            if not form or not 0 < int(form["port"] or 1) < 2**16:
                raise ValueError(
                    f"--{kind} takes an address such as {kind}:example.org:3478, not {quoted(url)}"
                )
    if turn and not secret:
        raise ValueError("--turn needs --turn-secret, which is coturn's static-auth-secret")


def ice_servers(settings: Settings, user: str, now: float) -> list[dict[str, Any]]:
    """For `RTCPeerConnection`. coturn checks the credential with the secret that it shares."""
    servers: list[dict[str, Any]] = [{"urls": settings.stun}] if settings.stun else []
    if settings.turn and settings.turn_secret:
        username = f"{int(now) + CREDENTIAL_SECONDS}:{user}"
        signature = hmac.digest(settings.turn_secret.encode(), username.encode(), "sha1")
        credential = base64.b64encode(signature).decode()
        servers.append({"urls": settings.turn, "username": username, "credential": credential})
    return servers
