"""What a second worker gains. Needs two idle cores."""

from benchmarks.inputs import wikipedia_sample
from benchmarks.publish import publish
from benchmarks.timing import ONE_THREAD, duration, run_hornbill
from training.workspace import Workspace


def main() -> None:
    workspace = Workspace.from_arguments(__doc__)
    command = (
        "index",
        wikipedia_sample(workspace, 1_500_000),
        "-o",
        workspace.work / "timed-index",
    )
    one, two = (
        run_hornbill(*command, "--workers", count, environment=ONE_THREAD).seconds
        for count in (1, 2)
    )
    row = ["`hornbill index`, 1.5M words", duration(one), duration(two), f"{one / two:.2f}"]
    publish("speed.md", "workers", ("Job", "One worker", "Two", "Times faster"), [row])


if __name__ == "__main__":
    main()
