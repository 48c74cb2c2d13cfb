"""The prose of a MediaWiki page."""

import re

from hornbill.errors import import_extra

_ASIDES = re.compile(
    r"<!--.*?-->|<ref\b[^>]*/>|<(ref|math|gallery|timeline|table|source|syntaxhighlight|score"
    r"|imagemap|pre|code|chem)\b[^>]*>.*?</\1\s*>|''+|__[A-Z]+__",
    re.DOTALL | re.IGNORECASE,
)
_NOT_AN_ARTICLE = re.compile(
    r"\s*:?(file|image|media|category|[a-z]{2,3}(-[a-z]+)*|simple):\S", re.I
)
_END_MATTER = re.compile(
    r"^==\s*(references|external links|see also|further reading|notes|bibliography)\s*==",
    re.IGNORECASE | re.MULTILINE,
)
_LEFTOVER = re.compile(r"^\s*[|!]|\{\{|\}\}|\{\||\|\}|\[\[|\]\]|\|\|")
_EMPTIED_BRACKETS = re.compile(r" ?\([\s,;]*\)|(?<=\()[\s,;]+|https?://\S+|</?[a-zA-Z][^<>]*>")


def prose_of(wikitext: str) -> str:
    """Drops templates, tables, notes, pictures, headings and the lists that close a page."""
    if wikitext.lstrip()[:9].upper() == "#REDIRECT":
        return ""
    parser = import_extra("mwparserfromhell", "parse")
    page = parser.parse(_ASIDES.sub("", _END_MATTER.split(wikitext)[0]), skip_style_tags=True)
    page.nodes[:] = [
        node
        for node in page.nodes
        if not isinstance(node, parser.nodes.Heading)
        and not (isinstance(node, parser.nodes.Tag) and node.tag == "table")
        and not (isinstance(node, parser.nodes.Wikilink) and _NOT_AN_ARTICLE.match(str(node.title)))
    ]
    # Markup that the page itself left unbalanced survives parsing; such lines are not prose.
    lines = (line for line in page.strip_code().splitlines() if not _LEFTOVER.search(line))
    return "\n".join(_EMPTIED_BRACKETS.sub("", line).strip() for line in lines)
