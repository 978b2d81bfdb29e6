"""Between Starlette's requests and responses and the API's own."""

import re

from starlette.requests import Request
from starlette.responses import Response

from bowshot.core.messages import LANGUAGES, Language
from bowshot.web.api.replies import Reply


def language_of(request: Request) -> Language:
    """For a refusal that no route words: the query's language, or else the browser's."""
    wishes = f"{request.query_params.get('lang', '')},{request.headers.get('accept-language', '')}"
    asked = re.findall(r"(?:^|,)\s*([a-z]+)", wishes.lower())
    return next((lang for wish in asked for lang in LANGUAGES if lang == wish), "en")


def to_response(reply: Reply) -> Response:
    headers = {"Cache-Control": "no-store", **dict(reply.headers)}
    return Response(reply.body, reply.status, headers, reply.media_type)


async def read_body(request: Request, most: int) -> bytes | None:
    """None once it is known to be too large: by its stated length, or as its chunks arrive."""
    if int(request.headers.get("content-length", 0)) > most:
        return None
    chunks, size = [], 0
    async for chunk in request.stream():
        size += len(chunk)
        if size > most:
            return None
        chunks.append(chunk)
    return b"".join(chunks)
