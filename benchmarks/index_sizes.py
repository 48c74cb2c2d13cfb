"""Time, memory and disk for indexes of 1, 10 and 90 million words. The indexes are kept."""

from pathlib import Path

from benchmarks.inputs import wikipedia_sample
from benchmarks.publish import publish
from benchmarks.timing import ONE_THREAD, duration, run_hornbill
from hornbill import Index
from training.workspace import Workspace

MILLIONS = (1, 10, 90)


def index_folder(workspace: Workspace, millions: int) -> Path:
    return workspace.work / f"index-{millions}m"


def main() -> None:
    workspace, rows = Workspace.from_arguments(__doc__), []
    for millions in MILLIONS:
        is_whole, folder = millions == MILLIONS[-1], index_folder(workspace, millions)
        corpus = (
            workspace.data / "wikipedia"
            if is_whole
            else wikipedia_sample(workspace, millions * 10**6)
        )
        run = run_hornbill("index", corpus, "-o", folder, "--workers", 1, environment=ONE_THREAD)
        tokens = Index.open(folder).about["tokens"]
        disk = sum(path.stat().st_size for path in folder.iterdir()) // 10**6
        speed = round(tokens / run.seconds)
        rows.append([f"{millions}M", tokens, duration(run.seconds), speed, run.private_mb, disk])
    header = ("Words", "Tokens", "Time", "Tokens a second", "Memory, MB", "Index, MB")
    publish("speed.md", "index-sizes", header, rows)


if __name__ == "__main__":
    main()
