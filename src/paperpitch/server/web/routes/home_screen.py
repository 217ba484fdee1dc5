"""What a phone needs to keep the arcade on its home screen."""

from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import FileResponse, HTMLResponse, JSONResponse

from paperpitch import registry
from paperpitch.i18n.message import Message
from paperpitch.server.web.caller import Calling
from paperpitch.server.web.rendering import page

router = APIRouter(include_in_schema=False)

_WORKER = Path(__file__).parent.parent / "static" / "js" / "service-worker.js"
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
                "src": f"/static/img/{name}.png",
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
async def service_worker() -> FileResponse:
    """A worker serves only the addresses under its own, so it cannot be in /static."""
    return FileResponse(_WORKER, headers={"Cache-Control": "no-cache"})


@router.get("/offline")
async def offline_page(caller: Calling) -> HTMLResponse:
    return page(caller, "offline.html")
