"""Subscribing a browser to notifications."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from paperpitch.server.web.caller import Calling
from paperpitch.server.web.models import Input

router = APIRouter(prefix="/notifications", include_in_schema=False)


class Subscription(Input):
    endpoint: Annotated[str, Field(max_length=2000)]
    # In base64url, a point of 65 bytes and a secret of 16.
    p256dh: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{87}=?$")]
    auth: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{22}(==)?$")]


@router.post("/subscribe")
async def subscribe(given: Subscription, caller: Calling) -> dict[str, str]:
    caller.check_known()
    await caller.arcade.limiter.spend("subscriptions", caller.address)
    site = caller.connection.url.hostname or "localhost"
    await caller.arcade.notifications.subscribe(
        caller.player, caller.key, caller.language.code, site, **given.model_dump()
    )
    return {}


@router.post("/unsubscribe")
async def unsubscribe(caller: Calling) -> dict[str, str]:
    caller.arcade.settings.require("notifications")
    await caller.arcade.notifications.unsubscribe(caller.key)
    return {}
