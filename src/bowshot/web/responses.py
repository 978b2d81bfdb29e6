"""Between Starlette's requests and responses and the API's own."""

import re

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Receive, Scope

from bowshot.core.messages import LANGUAGES, Language
from bowshot.web.api.replies import Reply


def language_of(request: Request) -> Language:
    """For a refusal that no route words: the query's language, or else the browser's."""
    wishes = f"{request.query_params.get('lang', '')},{request.headers.get('accept-language', '')}"
    asked = re.findall(r"(?:^|,)\s*([a-z]+)", wishes.lower())
    return next((lang for wish in asked for lang in LANGUAGES if lang == wish), "en")


def to_response(reply: Reply) -> Response:
    return Response(reply.body, reply.status, dict(reply.headers) or None, reply.media_type)


async def read_body(scope: Scope, receive: Receive, most: int) -> bytes | None:
    """None once it is known to be too large: by its stated length, or as its chunks arrive."""
    if int(dict(scope["headers"]).get(b"content-length", 0)) > most:
        return None
    chunks, size, more = [], 0, True
    while more:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        chunks.append(message.get("body", b""))
        size, more = size + len(chunks[-1]), message.get("more_body", False)
        if size > most:
            return None
    return b"".join(chunks)
