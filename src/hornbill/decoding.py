"""Which encoding a user's file is in."""

from __future__ import annotations

from charset_normalizer import from_bytes

from hornbill.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def encoding_of(content: bytes, name: str) -> str:
    match = from_bytes(
        content, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False
    ).best()
    if match is None or "\0" in str(match):
        raise InputError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return "utf_8_sig" if match.encoding == "utf_8" else match.encoding
