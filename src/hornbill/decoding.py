"""From a user's file to text."""

import json
import re
from collections.abc import Callable, Iterator
from io import TextIOWrapper
from typing import IO, Any

from charset_normalizer import from_bytes

from hornbill.errors import InputError

SAMPLE_BYTES = 1 << 20
_MAX_LINE = 50_000_000
_SURROGATE, _ESCAPED_SURROGATE = re.compile("[\ud800-\udfff]"), re.compile(r"\\u[dD]")
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def encoding_of(sample: bytes, name: str) -> str:
    if len(sample) == SAMPLE_BYTES:  # Do not end within a character, of whatever width.
        ends = range(SAMPLE_BYTES, 0, -4)
        sample = sample[: next((end for end in ends if sample[end - 2 : end].isascii()), None)]
    match = from_bytes(
        sample, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False
    ).best()
    if match is None or "\0" in str(match):
        raise _not_text(name)
    return "utf_8_sig" if match.encoding == "utf_8" else match.encoding


def text_lines(
    file: IO[bytes], name: str, sample: int = SAMPLE_BYTES
) -> Callable[[], Iterator[str]]:
    """A function that gives the file's lines from the start, each time that it is called."""
    blocks = iter(lambda: file.read(sample), b"")
    telling = next((block for block in blocks if not block.isascii() or b"\0" in block), b"")
    text = TextIOWrapper(file, encoding_of(telling, name), newline="")

    def lines() -> Iterator[str]:
        text.seek(0)
        try:
            while line := text.readline(_MAX_LINE + 1):
                if len(line) > _MAX_LINE:
                    raise InputError(
                        f"{name} has a line of over {_MAX_LINE:,} characters. "
                        "Put one compound on a line."
                    )
                yield line
        except UnicodeError as error:
            raise _not_text(name) from error

    return lines


def parse_json(line: str) -> Any:
    """A tweet that was cut short often ends in the escape for half an emoji."""
    value = json.loads(line)
    if _ESCAPED_SURROGATE.search(line):
        return json.loads(well_formed(json.dumps(value, ensure_ascii=False)))
    return value


def well_formed(text: str) -> str:
    """With U+FFFD for what no file can hold: half a character, or a stray byte in a file's name."""
    return _SURROGATE.sub("\ufffd", text)


def _not_text(name: str) -> InputError:
    return InputError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
