"""The explorer: its page, and the routes that answer questions."""

import mimetypes
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from threading import Lock
from typing import Annotated

from fastapi import APIRouter, Body, FastAPI, Query, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from hornbill.analysis import Analysis
from hornbill.corpus.blocks import Block
from hornbill.distribution.index import Index, Match, Sketch
from hornbill.errors import HornbillError, InputError
from hornbill.families import Family, family
from hornbill.interpreter import MAX_CONTEXT, Interpreter
from hornbill.scanning import Scanner
from hornbill.status import MEANINGS
from hornbill.structure.limits import MAX_CHARACTERS
from hornbill.version import __version__
from hornbill.web.guard import guard
from hornbill.web.review_routes import review_routes
from hornbill.web.reviews import Reviews

MAX_TEXT = 100_000
# Windows' registry often calls these plain text, which a browser would refuse to use.
_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
Word = Annotated[str, Query(min_length=1, max_length=MAX_CHARACTERS)]


@dataclass(frozen=True)
class About:
    record: dict[str, str]
    relations: dict[str, str | None]
    statuses: dict[str, str]


@dataclass(frozen=True)
class Found:
    """`start` and `end` count Unicode code points."""

    start: int
    end: int
    compound: str
    modifier: str
    head: str
    sentence: str
    relation: str
    paraphrase: str


def create_app(interpreter: Interpreter) -> FastAPI:
    # FastAPI's own documentation pages load scripts from elsewhere, so they are off.
    app = FastAPI(title="hornbill", version=__version__, docs_url=None, redoc_url=None)
    app.middleware("http")(guard)
    app.include_router(_questions(interpreter), prefix="/api")
    app.include_router(review_routes(Reviews(interpreter)), prefix="/api/tables")
    for suffix, kind in _STATIC_TYPES.items():
        mimetypes.add_type(kind, suffix)
    app.mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True))

    @app.exception_handler(HornbillError)
    def report(request: Request, error: HornbillError) -> JSONResponse:
        return JSONResponse({"detail": str(error)}, 400 if isinstance(error, InputError) else 503)

    @app.exception_handler(RequestValidationError)
    def report_invalid(request: Request, error: RequestValidationError) -> JSONResponse:
        faults = (f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors())
        return JSONResponse({"detail": "; ".join(faults)}, 422)

    return app


def _questions(interpreter: Interpreter) -> APIRouter:
    router, index, scanning = APIRouter(), Index(interpreter.index.store), Lock()
    scanner = cache(lambda: Scanner(interpreter))
    family_of = lru_cache(64)(lambda word: family(word, interpreter))

    @router.get("/about")
    def about() -> About:
        """The models in use, their relations, and the meaning of each status code."""
        relations = {label: text for label, _, text in interpreter.presenter.relations}
        return About(interpreter.record, relations, MEANINGS)

    @router.get("/explain")
    def explain(
        compound: Word, context: Annotated[str, Query(max_length=MAX_CONTEXT)] = ""
    ) -> Analysis:
        return interpreter.explain(compound, context)

    @router.get("/family")
    def word_family(word: Word) -> Family:
        return family_of(word)

    @router.get("/sketch")
    def sketch(word: Word) -> Sketch:
        return index.sketch(word, top=8)

    @router.get("/expand")
    def expand(seed: Annotated[list[str], Query(min_length=1, max_length=50)]) -> list[Match]:
        return index.expand(word[:MAX_CHARACTERS] for word in seed)

    @router.get("/analogy")
    def analogy(word: Word, domain: Word) -> list[Match]:
        return index.analogy(word, domain)

    @router.post("/scan")
    def scan(text: Annotated[str, Body(embed=True, max_length=MAX_TEXT)]) -> list[Found]:
        """The compounds in some running text."""
        with scanning:
            rows, _ = scanner().scan(Block("", "text", text))
        return [Found(**row) for row in rows.select(*Found.__annotations__).iter_rows(named=True)]

    return router
