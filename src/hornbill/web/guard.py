"""Keeps other sites out: any page in a browser can send requests to a loopback address."""

import re
from collections.abc import Awaitable, Callable

from fastapi import Request, Response
from fastapi.responses import JSONResponse

MAX_UPLOAD_BYTES = 50_000_000
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def _refusal(request: Request) -> tuple[int, str] | None:
    headers = request.headers
    host = headers.get("host", "")
    if not _OWN_HOST.fullmatch(host):
        return 403, "The explorer answers only at 127.0.0.1 and localhost."
    from_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if headers.get("origin", f"http://{host}") != f"http://{host}" or (
        from_elsewhere and request.url.path != "/"
    ):
        return 403, "The explorer takes no requests from other sites."
    if "transfer-encoding" in headers:
        return 411, "Send the upload with a Content-Length."
    if int(headers.get("content-length", 0)) > MAX_UPLOAD_BYTES:
        limit = MAX_UPLOAD_BYTES // 10**6
        return 413, f"The limit is {limit} MB. For a larger table, use `hornbill annotate`."
    return None


async def guard(request: Request, proceed: Callable[[Request], Awaitable[Response]]) -> Response:
    refusal = _refusal(request)
    response = (
        JSONResponse({"detail": refusal[1]}, refusal[0]) if refusal else await proceed(request)
    )
    response.headers.update(_HEADERS)
    return response
