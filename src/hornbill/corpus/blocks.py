"""Streams corpus files as blocks: runs of whole documents, each a task for one worker."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from io import TextIOWrapper
from pathlib import Path
from typing import IO, Literal

from xopen import xopen

from hornbill.decoding import SAMPLE_BYTES, encoding_of, well_formed
from hornbill.errors import InputError
from hornbill.progress import Advance

type Kind = Literal["text", "doc", "json", "mediawiki", "conllu", "vertical"]

MAX_DOCUMENT = 20_000_000  # Characters. The longest Wikipedia page has about 2,000,000.
_BLANK_LINE = ("\n\n", "\n\r\n")
# For each kind: the size of a block, and the marks that may end one, best first.
_CUTS: dict[Kind, tuple[int, tuple[str, ...]]] = {
    "text": (400_000, (*_BLANK_LINE, ".\n", ".\r\n", ". ", "\n", " ")),
    "doc": (400_000, ("</doc>",)),
    "json": (400_000, ("\n",)),
    "mediawiki": (1_000_000, ("</page>",)),
    "conllu": (16_000_000, _BLANK_LINE),
    "vertical": (4_000_000, ("</s>", "</p>", *_BLANK_LINE, "\n")),
}


@dataclass(frozen=True)
class Block:
    file: str
    kind: Kind
    text: str
    start: int = 0  # Characters before the block in the decoded file.
    line: int = 1
    columns: tuple[str, ...] = ()


@dataclass
class Corpus:
    """The files under some paths. What cannot be read is listed in `problems`."""

    files: list[Path]
    columns: tuple[str, ...] = ()
    problems: list[str] = field(default_factory=list)

    @classmethod
    def find(
        cls,
        paths: Iterable[str | os.PathLike[str]],
        columns: Sequence[str] = (),
        is_output: Callable[[Path], bool] = lambda path: False,
    ) -> Corpus:
        files: dict[Path, Path] = {}
        for path in map(Path, paths):
            if not path.exists():
                raise InputError(f"There is no file or folder {path}.")
            for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
                hidden = any(part.startswith(".") for part in file.relative_to(path).parts)
                if not (hidden or file.is_dir() or (path.is_dir() and is_output(file))):
                    files.setdefault(file.resolve(), file)
        if not files:
            raise InputError("There are no files to read in the corpus.")
        return cls(list(files.values()), tuple(columns))

    @property
    def size(self) -> int:
        return sum(file.stat().st_size for file in self.files if file.exists())

    def blocks(self, advance: Advance = lambda amount: None) -> Iterator[Block]:
        """Calls `advance` with the bytes read from disk."""
        for file in self.files:
            reached = ""
            try:
                for block in self._read(file, advance):
                    yield block
                    reached = f" after line {block.line + block.text.count(chr(10)) - 1}"
            except InputError as error:
                self.problems.append(str(error))
            except Exception as error:  # Each decompressor has errors of its own.
                self.problems.append(f"{file} could not be read{reached}: {error}")

    def _read(self, file: Path, advance: Advance) -> Iterator[Block]:
        with xopen(file, "rb", threads=0) as stream:
            sample = stream.read(SAMPLE_BYTES)
        name = well_formed(str(file))
        encoding = encoding_of(sample, name)
        kind = "vertical" if self.columns else kind_of(sample.decode(encoding, "ignore"))
        with file.open("rb") as raw, xopen(raw, "rb", threads=0) as stream:
            position = 0
            for block in self._cut(name, kind, TextIOWrapper(stream, encoding, newline="")):
                yield block
                advance(raw.tell() - position)
                position = raw.tell()

    def _cut(self, file: str, kind: Kind, stream: IO[str]) -> Iterator[Block]:
        size, marks = _CUTS[kind]
        text, start, line, skipping = "", 0, 1, False
        while (more := stream.read(size)) or text:
            text += more
            find = text.find if skipping else text.rfind
            ends = (at + len(mark) for mark in marks if (at := find(mark)) >= 0)
            end = next(ends, 0) if len(more) == size or skipping else len(text)
            too_long = not end and (len(text) > MAX_DOCUMENT or not more)
            if too_long:
                end = len(text)
                if not skipping:
                    self.problems.append(
                        f"{file}, line {line}: skipped a document of over "
                        f"{MAX_DOCUMENT:,} characters."
                    )
            elif end and not skipping:
                yield Block(file, kind, text[:end], start, line, self.columns)
            if end:
                skipping = too_long
                start, line, text = start + end, line + text.count("\n", 0, end), text[end:]


def kind_of(sample: str) -> Kind:
    opening = sample.lstrip()[:4000]
    if re.match(r"(<\?xml[^>]*>\s*)?<(mediawiki|page)\b", opening):
        return "mediawiki"
    if re.match(r'\{\s*"', opening):
        return "json"
    lines = [line for line in sample[:100_000].splitlines()[:200] if line.strip()]
    rows = [line.split("\t") for line in lines if not line.startswith(("#", "<"))]
    if rows and len(rows[0]) == 10 and re.fullmatch(r"1([-.]\d+)?", rows[0][0]):
        return "conllu"
    tokens = [
        row for row in rows if len(row) > 1 and all(0 < len(cell.split()) < 3 for cell in row[:3])
    ]
    bare = [row for row in rows if " " not in row[0].strip()]
    if len(tokens) > 0.8 * len(rows) or ("<s>" in lines and len(bare) > 0.8 * len(rows)):
        return "vertical"
    return "doc" if opening.startswith("<doc ") else "text"
