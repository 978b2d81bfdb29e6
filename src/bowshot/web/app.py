"""The FastAPI application: the API's routes, the page's files, and the guard around both."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles
from starlette import routing
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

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
    endpoints = {route.path: Endpoint(route.path, table, lanes) for route in ROUTES}
    for path, endpoint in endpoints.items():
        app.router.routes.append(routing.Route(PREFIX + path, endpoint, methods=endpoint.routes))
    app.add_route("/healthz", _health)
    for path in ("/openapi.json", f"{PREFIX}openapi.json"):
        app.add_route(path, _openapi)
    app.router.default = Page(directory=Path(__file__).with_name("static"), html=True)
    app.add_exception_handler(HTTPException, _no_such_route)
    return Guard(_with_shortcuts(app, endpoints), host, token)


def _with_shortcuts(app: ASGIApp, endpoints: dict[str, "Endpoint"]) -> ASGIApp:
    """A question goes straight to its endpoint: the way there costs a fifth of a ruling."""
    questions = {("POST", PREFIX + r.path): endpoints[r.path] for r in ROUTES if r.question}

    async def dispatch(scope: Scope, receive: Receive, send: Send) -> None:
        await questions.get((scope.get("method", ""), scope.get("path", "")), app)(
            scope, receive, send
        )

    return dispatch


class Endpoint:
    """Bodies go to the service unparsed, so that every error is the one that a batch gives."""

    def __init__(self, path: str, table: Table, lanes: Lanes) -> None:
        self.routes: dict[str, Route] = {r.method: r for r in ROUTES if r.path == path}
        self._table = table
        self._lanes = lanes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        route = self.routes["GET" if scope["method"] == "HEAD" else scope["method"]]
        try:
            body = await read_body(scope, receive, route.largest_body)
        except ClientDisconnect:
            return
        query = scope["query_string"].decode("latin-1")
        call = Call(self._table, scope.get("path_params", {}), query, body or b"")
        reply = route.too_large(call.lang) if body is None else await self._lanes.run(route, call)
        response = to_response(reply)
        if route.method == "GET":
            response.headers.setdefault("Cache-Control", "no-store")
        await response(scope, receive, send)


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
