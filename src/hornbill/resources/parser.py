"""The spaCy pipeline that parses raw text."""

import importlib.util
from pathlib import Path

from hornbill.errors import import_extra
from hornbill.resources.cache import downloaded

DEFAULT_PARSER = "en_core_web_sm"
_VERSION = "3.8.0"
_PACKAGE = f"spacy-model-{DEFAULT_PARSER} =={_VERSION} pyhd8ed1ab_0"
_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"


def parser_source(name: str = DEFAULT_PARSER) -> str:
    """What to hand to `spacy.load`. Only the default pipeline is ever downloaded."""
    import_extra("spacy", "parse")
    if name != DEFAULT_PARSER or importlib.util.find_spec(name):
        return name
    folder = downloaded(f"{name}-{_VERSION}", "spaCy's English parser (13 MB)", _fetch)
    return str(folder / "site-packages" / name / f"{name}-{_VERSION}")


def _fetch(folder: Path) -> None:
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    rattler = import_extra("rattler", "parse")
    streaming = import_extra("rattler.package_streaming", "parse")

    async def download() -> None:
        found = await rattler.Gateway().query(["conda-forge"], ["noarch"], [_PACKAGE], False)
        url = found[0][0].url
        await streaming.download_and_extract(rattler.Client(), url, folder, bytes.fromhex(_SHA256))

    # A thread of its own, because a notebook's thread already runs an event loop.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, download()).result()
