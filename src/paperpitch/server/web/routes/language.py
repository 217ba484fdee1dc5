"""Switching the language, and its words for scripts."""

import zlib

from fastapi import APIRouter, HTTPException, Response

from paperpitch.i18n.catalogue import COOKIE
from paperpitch.server.web.caller import Calling

router = APIRouter(include_in_schema=False)

_KEPT_SECONDS = 400 * 24 * 3600


@router.get("/words/{code}")
async def get_words(code: str, caller: Calling) -> Response:
    """Every page waits for this, so a browser keeps it and only checks its ETag."""
    words = caller.site.languages.negotiate(code).for_scripts
    headers = {"ETag": f'"{zlib.crc32(words)}"', "Cache-Control": "no-cache"}
    if headers["ETag"] in caller.connection.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(words, media_type="application/json", headers=headers)


@router.post("/language/{code}")
async def switch_language(code: str, caller: Calling, response: Response) -> dict[str, str]:
    """The server sets the cookie, since Safari drops one that a script sets after a week."""
    if code not in caller.site.languages:
        raise HTTPException(404)
    response.set_cookie(COOKIE, code, max_age=_KEPT_SECONDS, httponly=True, samesite="lax")
    return {"language": code}
