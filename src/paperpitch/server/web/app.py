"""The ASGI application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp

from paperpitch.server.web.assets.files import assets
from paperpitch.server.web.assets.serving import static_file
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

_COMPRESSION_LEVEL = 6


class _Guarded(FastAPI):
    def build_middleware_stack(self) -> ASGIApp:
        """These go outside FastAPI's own layers, whose 500 needs the headers too."""
        site: Site = self.state.site
        app: ASGIApp = GZipMiddleware(super().build_middleware_stack(), 300, _COMPRESSION_LEVEL)
        app = Traffic(SameOrigin(BodyLimits(app, site), site), site)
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
    assets()  # They are read now, and not halfway through an upgrade.
    app.add_route("/static/{path:path}", static_file, include_in_schema=False)
    for router in (table_socket.router, *routers()):
        app.include_router(router)
    app.get("/healthz")(health)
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
