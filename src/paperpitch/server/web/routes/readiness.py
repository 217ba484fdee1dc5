"""For a load balancer."""

import asyncio

from fastapi import APIRouter, Request

from paperpitch.server.services.arcade import Arcade
from paperpitch.server.services.runtime.cancelling import dismiss_exception
from paperpitch.server.store.access import OUT_OF_USE, Unavailable
from paperpitch.server.web import models
from paperpitch.server.web.caller import Caller

router = APIRouter()

_ANSWER_SECONDS = 3
"""A probe should hear 503 before its own timeout, which is commonly 5 seconds."""


@router.get("/readyz", responses={503: {"model": models.Problem}})
async def readiness(request: Request) -> dict[str, str]:
    """Answers 200 while the server can read and write its database."""
    check = asyncio.create_task(_check(Caller(request).arcade))
    check.add_done_callback(dismiss_exception)
    await asyncio.wait([check], timeout=_ANSWER_SECONDS)
    if not check.done():
        raise Unavailable(OUT_OF_USE)
    check.result()
    return {"status": "ok"}


async def _check(arcade: Arcade) -> None:
    """A recent heartbeat proves that writes work, so a probe writes only when that is in doubt."""
    uptime = arcade.play.uptime
    if arcade.database.last_write_failed or not uptime.known_moment():
        await uptime.beat()
    await arcade.log.check_readable()
