"""The running text in a block of plain text, WikiExtractor output or a MediaWiki dump."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree import ElementTree

from hornbill.corpus.blocks import Block
from hornbill.decoding import parse_json

_MAX_PASSAGE = 10_000  # Characters. Longer paragraphs are parsed in parts.
_DEBRIS = re.compile(
    r"__[A-Z]+__|</?[a-zA-Z][^<>\n]*>|&lt;/?[a-zA-Z].{0,200}?&gt;|&[a-z]+;|\b(?:formula|codice)_\d+"
)
_DOC_OPENING = re.compile(r'<doc [^\n]*?title="([^\n]*)">\r?\n\1(?=\r?\n)')
# A line break is a mere wrap unless a blank line, a full stop, a bullet or a heading goes with it.
_BREAK = re.compile(
    r"\n\s*\n|\r\s*\r|(?<=[.!?])[ \r]*\n(?=[^a-z])|\n(?=[ \t]*(?:[-*•#]|\d+[.)]) )"
    r"|^[^\n]{1,40}(\n)(?=[A-Z])",
    re.MULTILINE,
)


@dataclass(frozen=True, slots=True)
class Passage:
    """`start` is where the text lies in the block or, in JSON and XML, where its document does."""

    text: str
    start: int


def read_passages(block: Block, problems: list[str]) -> list[Passage]:
    if block.kind == "text":
        return list(_paragraphs(block.text))
    if block.kind == "doc":
        text = _DEBRIS.sub(_blank, _DOC_OPENING.sub(_blank, block.text))
        return [part for line in re.finditer(r".+", text) for part in _cut(line[0], line.start())]
    record, read = (r"\S.*", _json_text) if block.kind == "json" else (_PAGE, _article_text)
    passages = []
    for match in re.finditer(record, block.text):
        try:
            lines = read(match[0]).splitlines()
        except (ValueError, SyntaxError) as error:
            line = block.line + block.text.count("\n", 0, match.start())
            problems.append(f"{block.file}, line {line}: skipped a damaged document ({error}).")
            continue
        passages += [Passage(p.text, match.start()) for line in lines for p in _cut(line, 0)]
    return passages


_PAGE = r"(?s)<page>.*?(?:</page>|\Z)"


def _blank(match: re.Match[str]) -> str:
    """Markup turns to spaces, so that offsets still hold."""
    return " " * len(match[0])


def _paragraphs(text: str) -> Iterator[Passage]:
    start = 0
    for match in _BREAK.finditer(text):
        yield from _cut(text[start : match.end()], start)
        start = match.end()
    yield from _cut(text[start:], start)


def _cut(text: str, start: int) -> Iterator[Passage]:
    at = 0
    while at < len(text):
        end = at + _MAX_PASSAGE
        if end < len(text):
            marks = (text.rfind(mark, at, end) + 1 for mark in (". ", "\n", " "))
            end = next((mark for mark in marks if mark > at), end)
        if not text[at:end].isspace():
            yield Passage(text[at:end], start + at)
        at = end


def _json_text(line: str) -> str:
    record = parse_json(line)
    if not isinstance(record, dict) or not isinstance(text := record.get("text"), str):
        raise ValueError('it has no "text" field')
    return _DEBRIS.sub("", html.unescape(text.removeprefix(f"{record.get('title')}\n")))


def _article_text(page: str) -> str:
    from hornbill.corpus.wikitext import prose_of

    element = ElementTree.fromstring(page)
    revisions = element.findall("revision/text")
    if element.findtext("ns", "0") != "0" or element.find("redirect") is not None or not revisions:
        return ""
    return prose_of(revisions[-1].text or "")
