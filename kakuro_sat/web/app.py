"""The routes. They only pass questions to worker processes, so none can hold up another."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING, Any, Self

from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.formats.shared.text import MAX_BYTES
from kakuro_sat.reports import Json
from kakuro_sat.system.pool import Pool
from kakuro_sat.system.worker import WorkerLost
from kakuro_sat.web import questions
from kakuro_sat.web.page import FILES, index_page

if TYPE_CHECKING:
    from concurrent.futures import Future

# Searches have workers of their own, so that opening or saving a file never waits for one.
_SEARCH_WORKERS = 3
_QUICK_WORKERS = 1
_GRACE = 5.0  # seconds past a question's own timeout, after which its worker is ended
_ABANDONED = 0.3  # seconds in which a question that nobody awaits may finish, and save a restart
# Windows takes its own table from the registry, where .js can be text/plain.
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "frame-ancestors 'none'",  # the rest is in the page
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def _refusal(status: int, why: str) -> Response:
    return JSONResponse({"error": why}, status)


def _static_file(request: Request) -> Response:
    if not (path := FILES.get(request.path_params["name"])):
        return _refusal(404, "there is no such file")
    return Response(path.read_bytes(), headers=_HEADERS, media_type=_MEDIA_TYPES[path.suffix])


class Workbench:
    """The ASGI application. Its workers end when its `with` block does."""

    def __init__(self, puzzle: Puzzle | None, port: int, besides: Json | None = None) -> None:
        self.port = port
        page = index_page(questions.start(puzzle) | {"besides": besides or {}}, "server.js")
        # A browser leaves HTTP's default port out of the Host header.
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}
        self._search_pool = Pool(_SEARCH_WORKERS, questions.warm_up)
        self._quick_pool = Pool(_QUICK_WORKERS, questions.warm_up)
        self._routes = Starlette(
            routes=[
                Route("/", lambda _: HTMLResponse(page, headers=_HEADERS)),
                Route("/api/{name}", self._ask, methods=["POST"]),
                Route("/{name:path}", _static_file),
            ]
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._search_pool.shutdown()
        self._quick_pool.shutdown()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Another site can reach this port through the browser, under its own name or origin.
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        own_origin = f"http://{host}"
        if host in self._hosts and headers.get("origin", own_origin) == own_origin:
            await self._routes(scope, receive, send)
        else:
            await _refusal(403, "the workbench answers only its own page")(scope, receive, send)

    async def _ask(self, request: Request) -> Response:
        name = request.path_params["name"]
        if name not in questions.QUESTIONS:
            return _refusal(404, "there is no such question")
        body = bytearray()
        too_long = _refusal(413, f"a request may have at most {MAX_BYTES // 2**20} MiB")
        if int(request.headers.get("content-length", 0)) > MAX_BYTES:
            return too_long
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_BYTES:
                    return too_long
        except ClientDisconnect:
            return _refusal(400, "the request was cut short")
        question = questions.QUESTIONS[name]
        pool = self._search_pool if question.searches else self._quick_pool
        task = pool.submit(questions.answer, name, bytes(body), dict(request.query_params))
        return await _outcome(task, pool, request, question.seconds + _GRACE)


def _retrieve_exception(done: asyncio.Future[Any]) -> None:
    """An aborted task fails after we have replied. asyncio logs that, unless someone looks."""
    if not done.cancelled():
        done.exception()


async def _outcome(
    task: Future[questions.HttpReply], pool: Pool, request: Request, seconds: float
) -> Response:
    """The task's reply. It is aborted if the time runs out, or if the page stops waiting."""
    answered = asyncio.wrap_future(task)
    answered.add_done_callback(_retrieve_exception)
    abandoned = asyncio.ensure_future(request.receive())  # it ends when the page hangs up
    waiting: list[asyncio.Future[Any]] = [answered, abandoned]
    try:
        await asyncio.wait(waiting, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        if task.running():
            await asyncio.wait([answered], timeout=_ABANDONED)
    finally:
        abandoned.cancel()
        late = not task.done()
        if late:
            pool.abort(task)
    if late:
        return _refusal(504, "this took too long, and was stopped")
    try:
        status, media_type, content = task.result()
    except WorkerLost as lost:
        return _refusal(500, f"the solver stopped: {lost}")
    return Response(content, status, media_type=media_type)
