"""The FastAPI application: the API's routes, the page's files, and the guard around both."""

import os
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Scope

from bowshot import __version__
from bowshot.core.errors import InputError
from bowshot.web.api.replies import as_json, refusal
from bowshot.web.api.route import Call, Route, Table
from bowshot.web.api.routes import PREFIX, ROUTES
from bowshot.web.guards import Guard
from bowshot.web.lanes import Lanes
from bowshot.web.responses import language_of, read_body, to_response

# Windows takes these from its registry, where other programs often leave them wrong.
_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}


def create_app(table: Table, host: str = "127.0.0.1", token: str | None = None) -> ASGIApp:
    lanes = Lanes()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        lanes.close()

    # The stock documentation pages load from a CDN, so there are none.
    app = FastAPI(openapi_url=None, lifespan=lifespan, redirect_slashes=False)
    for path in dict.fromkeys(route.path for route in ROUTES):
        routes = {route.method: route for route in ROUTES if route.path == path}
        app.add_route(PREFIX + path, _endpoint(dict(routes.items()), table, lanes), list(routes))
    app.add_route("/healthz", _health)
    for path in ("/openapi.json", f"{PREFIX}openapi.json"):
        app.add_route(path, _openapi)
    app.router.default = Page(directory=Path(__file__).with_name("static"), html=True)
    app.add_exception_handler(HTTPException, _no_such_route)
    return Guard(app, host, token)


def _endpoint(
    routes: dict[str, Route], table: Table, lanes: Lanes
) -> Callable[[Request], Awaitable[Response]]:
    """Bodies go to the service unparsed, so that every error is the one that a batch gives."""

    async def endpoint(request: Request) -> Response:
        route = routes.get(request.method) or routes["GET"]
        try:
            body = await read_body(request, route.largest_body)
        except ClientDisconnect:
            return Response(status_code=400)
        query = request.scope["query_string"].decode("latin-1")
        call = Call(table, request.path_params, query, body or b"")
        too_large = body is None
        return to_response(
            route.too_large(call.lang) if too_large else await lanes.run(route, call)
        )

    return endpoint


async def _health(_: Request) -> Response:
    return to_response(as_json({"status": "ok", "version": __version__}))


def _openapi(_: Request) -> Response:
    return to_response(as_json(_openapi_document()))


@cache
def _openapi_document() -> dict[str, Any]:
    from bowshot.web.openapi import document  # It imports every question, and so NumPy.

    return document()


async def _no_such_route(request: Request, fault: Exception) -> Response:
    headers = fault.headers if isinstance(fault, HTTPException) else None
    allowed = (headers or {}).get("Allow")
    error = InputError(f"web.error.{'wrong_method' if allowed else 'unknown_route'}", use=allowed)
    response = to_response(refusal(error, language_of(request), 405 if allowed else 404))
    response.headers.update(headers or {})
    return response


class Page(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        if scope["method"] not in ("GET", "HEAD") or "\0" in path:
            raise HTTPException(404)
        response = await super().get_response(path, scope)
        # Checked at each visit, so that an upgrade never leaves old modules among new ones.
        response.headers["Cache-Control"] = "no-cache"
        if media_type := _MEDIA_TYPES.get(os.path.splitext(path)[1]):
            response.headers["Content-Type"] = media_type
        return response
