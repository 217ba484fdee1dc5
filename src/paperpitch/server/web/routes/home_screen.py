"""What a phone needs to keep the arcade on its home screen."""

import json

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse, JSONResponse

from paperpitch import registry
from paperpitch.i18n.message import Message
from paperpitch.server.web.assets.files import address_of, assets, files_used_by, joined_styles
from paperpitch.server.web.assets.head import styles_address
from paperpitch.server.web.caller import Calling
from paperpitch.server.web.rendering import page

router = APIRouter(include_in_schema=False)

_OFFLINE_STYLES = ("css/desk.css", "css/offline.css")
_DESK = "#b98552"


@router.get("/manifest.webmanifest")
async def manifest(caller: Calling) -> JSONResponse:
    gettext = caller.language.translations.gettext
    icons = [("icon-192", 192, "any"), ("icon-512", 512, "any"), ("icon-full", 512, "maskable")]
    described = {
        "id": "/",
        "name": "paperpitch",
        "short_name": "paperpitch",
        "description": Message("The football games of the school desk").translated(gettext),
        "lang": caller.language.code,
        "start_url": "/",
        "display": "standalone",
        "background_color": _DESK,
        "theme_color": _DESK,
        "categories": ["games"],
        "icons": [
            {
                "src": address_of(f"img/{name}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for name, size, purpose in icons
        ],
        "shortcuts": [
            {"name": registry.rules(game).title.translated(gettext), "url": f"/games/{game}"}
            for game in registry.names()
        ],
    }
    return JSONResponse(described, media_type="application/manifest+json")


@router.get("/service-worker.js")
async def service_worker() -> Response:
    """A worker serves only the addresses under its own, so it cannot be in /static."""
    used = [one for one in files_used_by(joined_styles(_OFFLINE_STYLES)) if "-ext." not in one]
    kept = json.dumps([styles_address(*_OFFLINE_STYLES), *used])
    code = f"self.OFFLINE_FILES = {kept};".encode() + assets()["js/service-worker.js"].content
    return Response(code, headers={"Cache-Control": "no-cache"}, media_type="text/javascript")


@router.get("/offline")
async def offline_page(caller: Calling) -> HTMLResponse:
    return page(caller, "offline.html")
