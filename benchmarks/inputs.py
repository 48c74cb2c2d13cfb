"""Input files of a chosen size, made in the work folder."""

import lzma
import random
from pathlib import Path

from training.links import TREEBANK
from training.workspace import Workspace

_LISTS = ("closed/ladec-dev", "relations/oseaghdha", "relations/tratz-dev", "relations/tratz-train")


def compound_list(workspace: Workspace, size: int) -> Path:
    """Distinct compounds: the data's own and, past those, their words paired at random."""
    tables = (workspace.table(f"{name}.tsv").select("modifier", "head") for name in _LISTS)
    real = [pair for table in tables for pair in table.rows() if "".join(pair).isalpha()]
    chooser = random.Random(0)
    chooser.shuffle(real)
    pairs = dict.fromkeys(real)
    while len(pairs) < size:
        pairs[chooser.choice(real)[0], chooser.choice(real)[1]] = None
    path = _new(workspace, f"compounds-{size}.txt")
    path.write_text("".join(f"{first} {second}\n" for first, second in list(pairs)[:size]), "utf-8")
    return path


def trial_table(workspace: Workspace, size: int) -> Path:
    """The same compounds as an experiment's results: a CSV file of five columns."""
    compounds = compound_list(workspace, size).read_text("utf-8").splitlines()
    path = _new(workspace, f"trials-{size}.csv")
    with path.open("w", encoding="utf-8") as table:
        table.write("trial,subject,compound,rt,note\n")
        for at, compound in enumerate(compounds):
            table.write(f'{at},s{at % 90},{compound},{at % 977}.5,"trial {at}, after a cross"\n')
    return path


def treebank_copies(workspace: Workspace, copies: int) -> Path:
    path = _new(workspace, f"treebank-{copies}.conllu")
    path.write_bytes(lzma.decompress((workspace.data / TREEBANK).read_bytes()) * copies)
    return path


def wikipedia_sample(workspace: Workspace, words: int) -> Path:
    """Whole articles from the start of the corpus."""
    path, count = _new(workspace, f"wikipedia-{words}.txt"), 0
    with path.open("w", encoding="utf-8") as sample:
        for shard in sorted((workspace.data / "wikipedia").glob("*.xz")):
            with lzma.open(shard, "rt", encoding="utf-8") as lines:
                for line in lines:
                    sample.write(line)
                    count += len(line.split())
                    if count >= words and line.startswith("</doc>"):
                        return path
    return path


def _new(workspace: Workspace, name: str) -> Path:
    workspace.work.mkdir(parents=True, exist_ok=True)
    return workspace.work / name
