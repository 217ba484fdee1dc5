"""The ASGI application."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp

from paperpitch import registry
from paperpitch.server.web.caller import Caller, Site
from paperpitch.server.web.middleware.body_limits import BodyLimits
from paperpitch.server.web.middleware.headers import SecurityHeaders
from paperpitch.server.web.middleware.origins import SameOrigin
from paperpitch.server.web.middleware.proxies import BehindProxies
from paperpitch.server.web.middleware.shutdown import ShutdownMiddleware
from paperpitch.server.web.middleware.traffic import Traffic
from paperpitch.server.web.problems import EXPECTED, problem_of
from paperpitch.server.web.rendering import page
from paperpitch.server.web.routes import routers
from paperpitch.server.web.sockets import table as table_socket

_STATIC = Path(__file__).parent / "static"

# Windows' registry often calls .js text/plain, which no browser runs as a module.
mimetypes.add_type("text/javascript", ".js")


class _FreshFiles(StaticFiles):
    """Browsers check each file's ETag, so that an upgrade never mixes old modules with new."""

    def file_response(self, *arguments: Any, **named: Any) -> Response:
        response = super().file_response(*arguments, **named)
        response.headers["Cache-Control"] = "no-cache"
        return response


class _Guarded(FastAPI):
    def build_middleware_stack(self) -> ASGIApp:
        """These go outside FastAPI's own layers, whose 500 needs the headers too."""
        site: Site = self.state.site
        app = Traffic(SameOrigin(BodyLimits(super().build_middleware_stack(), site), site), site)
        trusted = site.arcade.settings.trusted_proxies
        return BehindProxies(
            SecurityHeaders(ShutdownMiddleware(app, site)), trusted, site.addresses.public
        )


def create_app(site: Site, warm_up: bool) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with site.arcade.running(warm_up):
            yield

    app = _Guarded(
        title="paperpitch",
        summary="Tables for the football games of the school desk.",
        version="1",
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        # Generated clients name their methods after these.
        generate_unique_id_function=lambda route: route.name,
        exception_handlers=dict.fromkeys(EXPECTED, _explain),
    )
    app.state.site = site
    for router in (table_socket.router, *routers()):
        app.include_router(router)
    app.get("/healthz")(health)
    for game in registry.names():
        board = registry.path(game, "static") or _STATIC / "plain-board"
        app.mount(f"/static/games/{game}", _FreshFiles(directory=board))
    app.mount("/static", _FreshFiles(directory=_STATIC))
    return app


async def health() -> dict[str, str]:
    """Answers 200 once the server serves."""
    return {"status": "ok"}


async def _explain(request: Request, error: Exception) -> Response:
    # A browser names the page that a request comes from, and a program has none.
    problem = problem_of(error, from_form="referer" in request.headers)
    if "text/html" in request.headers.get("accept", ""):
        caller = await Caller.at_best(request)
        return page(caller, "problem.html", problem.status, message=problem.message)
    return JSONResponse(problem.body(Caller(request).language), problem.status, problem.headers)
