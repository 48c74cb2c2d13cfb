"""NLTK's copy of WordNet, made from hornbill's download."""

from pathlib import Path

from hornbill.resources.wordnet import wordnet_folder


def lay_out(folder: Path) -> Path:
    """A folder fit for NLTK_DATA. NLTK seeks by byte offset, so the line ends must be Unix ones."""
    for source in wordnet_folder().iterdir():
        target = folder / "corpora" / ("wordnet_ic" if source.name.startswith("ic-") else "wordnet")
        target.mkdir(parents=True, exist_ok=True)
        (target / source.name).write_bytes(source.read_bytes().replace(b"\r\n", b"\n"))
    return folder
