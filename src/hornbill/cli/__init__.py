"""The `hornbill` command. Commands import what they need when they run, so that help is quick."""

import errno
import gc
import io
import os
import sys
from typing import Annotated

import typer

from hornbill.cli import compounds, corpora, models, setup
from hornbill.errors import HornbillError
from hornbill.version import __version__

app = typer.Typer(
    help="Say what an English noun compound means: each word's sense, and how the two relate.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    compounds.explain, compounds.annotate, corpora.scan, compounds.family, compounds.vectors,
    corpora.index, corpora.expand, corpora.analogy, corpora.sketch, compounds.similarity,
    models.train, models.evaluate, setup.serve, setup.download,
):  # fmt: skip
    app.command()(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"hornbill {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    gc.set_threshold(200_000)  # Batches make many small objects, and next to no cycles.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows would use its old code page for a pipe.
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            app(prog_name="hornbill")
        finally:
            gc.freeze()  # Spares the exit a last sweep of every cache.
            sys.stdout.flush()
    except (HornbillError, OSError) as error:
        if not _is_closed_pipe(error):
            sys.exit(f"hornbill: {error}")
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


def _is_closed_pipe(error: Exception) -> bool:
    if os.name == "nt" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None  # So Windows reports one (CPython's bpo-19612).
    return isinstance(error, BrokenPipeError)
