"""Commands that set things going."""

import importlib.util
from typing import Annotated

from typer import Option

from hornbill.cli import options as o
from hornbill.progress import note


def serve(
    port: Annotated[
        int,
        Option(
            min=0, max=65535, metavar="N", help="The port on this computer; 0 for any free one."
        ),
    ] = 8421,
    browser: Annotated[bool, Option(help="Open the page in your browser.")] = True,
    senses: o.Senses = "best",
    relations: o.Relations = "tratz",
    index: o.Index = None,
) -> None:
    """Open the explorer page, on this computer only."""
    from hornbill.errors import import_extra

    for package in ("fastapi", "uvicorn"):
        import_extra(package, "web")
    from hornbill.distribution.index import Index
    from hornbill.interpreter import Interpreter
    from hornbill.web.server import run

    run(Interpreter(Index.open(index), senses, relations), port, browser)


def download() -> None:
    """Fetch everything now, so that later runs need no network."""
    from hornbill.lexicon.wordnet import Lexicon
    from hornbill.resources.cache import home
    from hornbill.resources.encoder import encoder_folder
    from hornbill.resources.parser import parser_source
    from hornbill.resources.wordnet import wordnet_folder

    wordnet_folder()
    Lexicon.open()
    encoder_folder()
    if all(map(importlib.util.find_spec, ("spacy", "rattler"))):
        parser_source()
    note(f"Everything is in {home()}")
