"""A visitor's language, theme and lessons.

The server sets these cookies, since Safari drops one that a script sets after a week.
"""

from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query, Response

from paperpitch.i18n.catalogue import COOKIE
from paperpitch.server.store.players import COOKIE_SECONDS
from paperpitch.server.web.caller import Calling

router = APIRouter(include_in_schema=False)


@router.post("/language/{code}")
async def switch_language(code: str, caller: Calling, response: Response) -> dict[str, str]:
    if code not in caller.site.languages:
        raise HTTPException(404)
    await caller.arcade.notifications.follow(caller.key, language=code)
    response.set_cookie(COOKIE, code, max_age=COOKIE_SECONDS, httponly=True, samesite="lax")
    return {"language": code}


@router.post("/preferences/{name}")
async def keep_preference(
    name: Literal["theme", "known", "learned"],
    value: Annotated[str, Query(pattern=r"^[a-z0-9._]{1,400}$")],
    response: Response,
) -> dict[str, str]:
    response.set_cookie(f"paperpitch_{name}", value, max_age=COOKIE_SECONDS, samesite="lax")
    return {}
