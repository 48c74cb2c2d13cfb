"""Trains the `tratz` and `oseaghdha` models and the paraphraser."""

from dataclasses import replace

import numpy as np

from hornbill.evaluation.train import train
from hornbill.fitting import best_sharpness
from hornbill.network import WEIGHTS
from hornbill.relations.stored import save_model
from hornbill.store import SHIPPED
from training.distillation import Lessons
from training.paraphraser import save_paraphraser
from training.relation_tasks import gather_tasks, tratz_model
from training.workspace import Workspace


def held_out_sharpness(lessons: Lessons) -> float:
    tasks = lessons.tasks
    rows = np.arange(len(tasks.inputs))
    learned, held = rows[rows % 8 > 0], rows[::8]
    model = tratz_model(tasks, lessons.teach(tasks.fit(learned), learned), learned)
    held = held[tasks.targets["tratz"][held].any(axis=1)]
    scores, is_original = model.scores(tasks.pairs.take(held)), tasks.is_original[held]
    answers = tasks.targets["tratz"][held].argmax(axis=1)
    right = scores.argmax(axis=1) == answers
    print(f"held-out accuracy {right[is_original].mean():.3f}")
    print(f"agreement with held-out model labels {right[~is_original].mean():.3f}", flush=True)
    return best_sharpness(scores[is_original], answers[is_original])


def main() -> None:
    workspace = Workspace.from_arguments(__doc__)
    tasks = gather_tasks(workspace)
    lessons = Lessons.gather(workspace, tasks)
    sharpness, everything = held_out_sharpness(lessons), np.arange(len(tasks.inputs))
    network = lessons.teach(tasks.fit(everything), everything)
    tratz = replace(tratz_model(tasks, network, everything), sharpness=sharpness)
    save_model(SHIPPED / "tratz", tratz, "best", tasks.seen, {"rows": len(everything)})
    schemes = np.hstack([tasks.head(network, task) for task in ("modelled", "oseaghdha")])
    WEIGHTS.save(SHIPPED / "transfer", {}, {"output": schemes})
    save_paraphraser(tasks, network)
    report = train(workspace.data / "relations/oseaghdha.tsv", SHIPPED / "oseaghdha")
    print(f"oseaghdha accuracy {report['accuracy']:.3f}")


if __name__ == "__main__":
    main()
