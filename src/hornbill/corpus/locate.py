"""Where a run of tokens lies in the file that it came from."""

import numpy as np
import polars as pl

from hornbill.arrays import Ints, Ragged, offsets_of
from hornbill.corpus.blocks import Block
from hornbill.corpus.reading import Reading
from hornbill.corpus.tokens import Tokens

_SPACES = [code for code in range(0x3001) if chr(code).isspace()]


def _codes(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)


class Locator:
    """Tokens and their sources have the same characters, white space aside, in the same order."""

    def __init__(self, block: Block, reading: Reading, tokens: Tokens) -> None:
        self._block = block
        self._line_ends = np.flatnonzero(_codes(block.text) == ord("\n"))
        sources = reading.sources
        if isinstance(sources, pl.DataFrame):
            texts = sources["form"].fill_null("").to_list()
            starts = np.append(0, self._line_ends + 1)[sources["row"].to_numpy()]
            starts += sources["indent"].to_numpy()
        else:
            texts, starts = (
                [passage.text for passage in sources],
                np.array([passage.start for passage in sources]),
            )
        self._is_verbatim = block.kind not in ("json", "mediawiki")
        self._is_columns = isinstance(sources, pl.DataFrame)
        self._starts, self._text = starts.astype(np.int64), "".join(texts)
        self._pieces = Ragged.of_spans(self._starts, np.array([len(text) for text in texts]))
        self._visible = np.flatnonzero(~np.isin(_codes(self._text), _SPACES))
        self._before = offsets_of(
            tokens.form.series.str.count_matches(r"[^\s\x1c-\x1f]").to_numpy()
        )
        self._searched: dict[tuple[int, str], int] = {}

    def locate(self, first: int, last: int, joined: str) -> tuple[int, int | None, int | None, str]:
        """The line, start and end in the file, and the text as it is written there.

        In JSON and XML the text is searched for, and has no offsets if markup interrupts it.
        """
        opening, closing = (
            self._visible[self._before[first]],
            self._visible[self._before[last + 1] - 1],
        )
        written = joined if self._is_columns else self._text[opening : closing + 1]
        if self._is_verbatim:
            start, end = int(self._pieces.values[opening]), int(self._pieces.values[closing]) + 1
        else:
            document = int(self._starts[self._pieces.owners[opening]])
            following = self._starts.searchsorted(document, "right")
            limit = (
                self._starts[following] if following < len(self._starts) else len(self._block.text)
            )
            field = self._block.text.find(
                '"text"' if self._block.kind == "json" else "<text", document
            )
            start = self._find_word(written, self._searched.get((document, written), field), limit)
            if start < 0:
                return self._line(document), None, None, written
            end = self._searched[document, written] = start + len(written)
        return self._line(start), self._block.start + start, self._block.start + end, written

    def _find_word(self, word: str, start: int, limit: int) -> int:
        text = self._block.text
        while (start := text.find(word, start, limit)) >= 0:
            before, after = text[start - 2 : start], text[start + len(word) : start + len(word) + 1]
            if (before == "\\n" or not before[-1:].isalpha()) and not after.isalpha():
                break
            start += 1
        return start

    def _line(self, offset: int) -> int:
        return self._block.line + int(self._line_ends.searchsorted(offset))
