"""Hashing passwords with Argon2id."""

import asyncio
import unicodedata
from concurrent.futures import ThreadPoolExecutor

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from paperpitch.i18n.message import Message
from paperpitch.server.tables.refusal import Refused

SHORTEST = 8
LONGEST = 200

# OWASP's setting with 19 MiB, so that a laptop signs a whole class up in a moment.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
# Argon2 lets go of the GIL. In threads of its own, a rush of logins delays no query.
_THREADS = ThreadPoolExecutor(2, thread_name_prefix="argon2")


async def hashed(password: str) -> str:
    if not SHORTEST <= len(password) <= LONGEST:
        cause = Message("a password has {least} to {most} characters", least=SHORTEST, most=LONGEST)
        raise Refused("bad-password", cause)
    return await asyncio.wrap_future(_THREADS.submit(_HASHER.hash, _bytes_of(password)))


async def matches(stored: str, password: str) -> bool:
    try:
        return await asyncio.wrap_future(
            _THREADS.submit(_HASHER.verify, stored, _bytes_of(password))
        )
    except VerifyMismatchError:
        return False


def _bytes_of(password: str) -> bytes:
    """Keyboards differ in whether they send "ó" as one character or as two."""
    return unicodedata.normalize("NFC", password).encode(errors="surrogatepass")
