"""Web Push itself: RFC 8030, with the encryption of RFC 8291 and the signature of RFC 8292."""

import base64
import hashlib
import logging
import socket
import time
from typing import Literal, NamedTuple

import aiohttp
from aiohttp.abc import ResolveResult
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid
from pywebpush import WebPusher

from paperpitch.server.services.notifications import push_services

logger = logging.getLogger(__name__)

_CONNECTING_SECONDS = 5
_ANSWER_SECONDS = 10
_SIGNATURE_SECONDS = 12 * 3600


class Target(NamedTuple):
    endpoint: str
    p256dh: str
    auth: str


class Answer(NamedTuple):
    verdict: Literal["done", "gone", "again"]
    """It is `again` only if the service surely has not taken the notice, so none is doubled."""
    wait: float = 0


def new_private_key() -> str:
    vapid = Vapid()
    vapid.generate_keys()
    return str(vapid.private_pem().decode())


def encrypted(target: Target, payload: bytes) -> bytes:
    keys = {"p256dh": target.p256dh, "auth": target.auth}
    return bytes(WebPusher({"endpoint": target.endpoint, "keys": keys}).encode(payload)["body"])


class _PublicResolver(aiohttp.ThreadedResolver):
    """The addresses that are checked are the very ones that are connected to."""

    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> list[ResolveResult]:
        found = await super().resolve(host, port, family)
        if not all(push_services.is_public(one["host"]) for one in found):
            raise OSError(None, f"{host} has a private address")
        return found


class Sender:
    def __init__(self, private_key: str) -> None:
        self._vapid = Vapid.from_pem(private_key.encode())
        # Its check of the contact's address would refuse some real host names.
        self._vapid.conf = {"no-strict": True}
        point = self._vapid.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.public_key = base64.urlsafe_b64encode(point).decode().rstrip("=")

    async def send(
        self, target: Target, payload: bytes, site: str, topic: str, seconds: int
    ) -> Answer:
        """The service keeps it for `seconds`, unless a later notice of that `topic` replaces it."""
        service = push_services.origin_of(target.endpoint)
        claims = {
            "aud": service,
            "sub": f"https://{site}",
            "exp": int(time.time()) + _SIGNATURE_SECONDS,
        }
        headers = {
            **self._vapid.sign(claims),
            "Content-Encoding": "aes128gcm",
            "TTL": str(seconds),
            "Urgency": "high",
            # The service reads this, and a table's id is its invitation.
            "Topic": hashlib.sha256(topic.encode()).hexdigest()[:32],
        }
        connector = aiohttp.TCPConnector(resolver=_PublicResolver())
        timeout = aiohttp.ClientTimeout(
            total=_CONNECTING_SECONDS + _ANSWER_SECONDS, connect=_CONNECTING_SECONDS
        )
        body = encrypted(target, payload)
        try:
            async with (
                aiohttp.ClientSession(connector=connector, timeout=timeout) as session,
                session.post(
                    target.endpoint, data=body, headers=headers, allow_redirects=False
                ) as answer,
            ):
                return _answer_to(service, answer.status, answer.headers.get("Retry-After", ""))
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError) as error:
            logger.info("The push service %s cannot be reached: %s", service, error)
            return Answer("again")
        except (aiohttp.ClientError, TimeoutError):
            logger.info("The push service %s gave no answer.", service)
            return Answer("done")


def _answer_to(service: str, status: int, retry_after: str) -> Answer:
    if status in (404, 410):
        return Answer("gone")
    if status == 429 or status >= 500:
        return Answer("again", int(retry_after[:9]) if retry_after.isdecimal() else 0)
    if status >= 300:
        logger.warning("The push service %s refused a notice with %d.", service, status)
    return Answer("done")
