"""Builds an index: counts blocks on the workers, keeps each result, then merges them."""

import json
import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from hornbill.corpus.blocks import Block, Corpus
from hornbill.corpus.contexts import KINDS
from hornbill.corpus.counting import Settings, Tally, count_block, task_name
from hornbill.corpus.index import FORMAT
from hornbill.corpus.merge import Merger
from hornbill.corpus.vertical import check_columns
from hornbill.corpus.workers import allotted_cores, start_workers
from hornbill.decoding import well_formed
from hornbill.errors import InputError, StoreError, check_choice
from hornbill.files import atomically, replace_folder
from hornbill.progress import note, progress
from hornbill.resources.parser import DEFAULT_PARSER
from hornbill.version import __version__

_LOCK = "hornbill-build.lock"
_COUNTS = "hornbill-counts"
_SUMMARY = "summary.json"


def build_index(
    corpus: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    output: str | os.PathLike[str],
    *,
    contexts: Sequence[str] = tuple(KINDS),
    parser: str = DEFAULT_PARSER,
    columns: Sequence[str] = (),
    min_count: int = 1,
    examples: bool = True,
    workers: int | None = None,
    scheduler: str | None = None,
) -> None:
    """Index files and folders. Run again after an interruption, it keeps the finished work."""
    for kind in contexts or [""]:
        check_choice("kind of context", kind, KINDS)
    check_columns(tuple(columns))
    kinds = tuple(kind for kind in KINDS if kind in contexts)
    settings = Settings(kinds, parser, examples and "grammar" in kinds)
    target = Path(output).resolve()
    work = target.with_name(f"{target.name}.partial")
    _check_target(target, work)
    paths = [corpus] if isinstance(corpus, str | os.PathLike) else list(corpus)
    source = Corpus.find(
        paths, columns, lambda file: bool({target, work} & set(file.resolve().parents))
    )
    try:
        work.mkdir(parents=True, exist_ok=True)
        with FileLock(work / _LOCK, timeout=0):
            (work / _COUNTS).mkdir(exist_ok=True)
            parts = _count(source, settings, work / _COUNTS, workers, scheduler)
            about = {"corpus": [str(path) for path in paths], "files": len(source.files)}
            summaries = [json.loads((part / _SUMMARY).read_bytes()) for part in parts]
            problems = [
                *source.problems,
                *(p for summary in summaries for p in summary["problems"]),
            ]
            counted = [
                part for part, summary in zip(parts, summaries, strict=True) if summary["tokens"]
            ]
            if counted:
                about |= {
                    "tokens": sum(summary["tokens"] for summary in summaries),
                    "parsed_by": sorted(
                        {
                            summary["parser"] or "the corpus's own trees"
                            for summary in summaries
                            if summary["tokens"]
                        }
                    ),
                    "problems": list(dict.fromkeys(problems)),
                }
                write_index(counted, settings, min_count, about, work, workers or allotted_cores())
                _check_target(target, work)
                replace_folder(work / "index", target, work / "replaced")
    except Timeout as error:
        raise StoreError(f"Another build is writing {target}. Wait for it to end.") from error
    except OSError as error:
        raise StoreError(
            f"Could not write {work}: {error.strerror or error}. Finished work is kept there: "
            "put that right, then run the same command again."
        ) from error
    shutil.rmtree(work, ignore_errors=True)
    if not counted:
        raise InputError("\n".join(["The corpus has no text to index.", *dict.fromkeys(problems)]))


def write_index(
    parts: Sequence[Path],
    settings: Settings,
    min_count: int,
    about: dict[str, Any],
    work: Path,
    threads: int,
) -> None:
    """Merge the blocks' counts into `work/index`."""
    scratch, folder = work / "merge", work / "index"
    for stale in (scratch, folder, work / "replaced"):
        shutil.rmtree(stale, ignore_errors=True)
    scratch.mkdir()
    folder.mkdir()
    arrays = Merger(parts, scratch, min_count, threads).merge(
        settings.contexts, settings.examples, folder
    )
    facts = {"hornbill": __version__, **about, **asdict(settings), "min_count": min_count}
    FORMAT.save(folder, facts, arrays)


def save_tally(tally: Tally, part: Path) -> None:
    with atomically(part) as draft:
        draft.mkdir()
        for name, content in tally.tables.items():
            (draft / f"{name}.parquet").write_bytes(content)
        summary = {"tokens": tally.tokens, "parser": tally.parser, "problems": tally.problems}
        (draft / _SUMMARY).write_text(json.dumps(summary), "utf-8")


def _check_target(target: Path, work: Path) -> None:
    FORMAT.check_replaceable(target)
    if well_formed(str(target)) != str(target):  # DuckDB cannot open such a path.
        raise InputError(f"The path {target} is not valid Unicode. Choose another -o.")
    ours = (work / _LOCK).exists() or (work / _COUNTS).is_dir()
    if work.exists() and not ours and (work.is_file() or any(work.iterdir())):
        raise InputError(f"{work} is needed for work in progress. Move it, or choose another -o.")


def _count(
    source: Corpus, settings: Settings, folder: Path, workers: int | None, scheduler: str | None
) -> list[Path]:
    parts: list[Path] = []
    counted = 0

    def unfinished(blocks: Iterable[Block]) -> Iterator[tuple[Block, Settings, str]]:
        for block in blocks:
            parts.append(folder / task_name(block, settings))
            if not parts[-1].is_dir():
                yield block, settings, parts[-1].name

    with start_workers(workers, scheduler) as pool, progress("Counting", source.size) as advance:
        for (_, _, name), tally in pool.map(count_block, unfinished(source.blocks(advance))):
            save_tally(tally, folder / name)
            counted += 1
    if counted < len(parts):
        note(f"Resumed: {len(parts) - counted} of {len(parts)} blocks were already counted.")
    return parts
