"""Switching the language."""

from fastapi import APIRouter, HTTPException, Response

from paperpitch.i18n.catalogue import COOKIE
from paperpitch.web.caller import Calling

router = APIRouter(include_in_schema=False)

_KEPT_SECONDS = 400 * 24 * 3600


@router.post("/language/{code}")
async def switch_language(code: str, caller: Calling, response: Response) -> dict[str, str]:
    """The server sets the cookie, since Safari drops one that a script sets after a week."""
    if code not in caller.site.languages:
        raise HTTPException(404)
    response.set_cookie(COOKIE, code, max_age=_KEPT_SECONDS, httponly=True, samesite="lax")
    return {"language": code}
