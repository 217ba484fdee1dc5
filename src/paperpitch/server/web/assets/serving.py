"""Answers the requests under `/static`."""

import re

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from paperpitch.server.web.assets.files import JOINED, Asset, assets, joined_styles

_HASHED = re.compile(r"(.+)\.([0-9a-f]{8})(\.\w+)")
_FOR_GOOD = {"Cache-Control": "max-age=31536000, immutable"}


async def static_file(request: Request) -> Response:
    path = request.path_params["path"]
    if plain := assets().get(path):
        headers = {"Cache-Control": "no-cache", "ETag": f'W/"{plain.digest}"'}
        if plain.digest in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        return Response(plain.content, headers=headers, media_type=plain.media_type)
    hashed = _HASHED.fullmatch(path)
    asset = hashed and _named(hashed[1] + hashed[3], request)
    # A page from before an upgrade is refused, since the new file may not fit its other ones.
    if not (hashed and asset) or asset.digest != hashed[2]:
        raise HTTPException(404, headers={"Cache-Control": "no-store"})
    return Response(asset.content, headers=_FOR_GOOD, media_type=asset.media_type)


def _named(name: str, request: Request) -> Asset | None:
    if name != JOINED:
        return assets().get(name)
    sheets = tuple(dict.fromkeys(request.query_params.get("of", "").split(",")))
    known = all(sheet.endswith(".css") and sheet in assets() for sheet in sheets)
    return joined_styles(sheets) if known else None
