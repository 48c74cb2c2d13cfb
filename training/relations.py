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
    is_held = tasks.is_original & (rows % 8 == 0)
    learned = rows[~is_held]
    model = tratz_model(tasks, lessons.teach(tasks.fit(learned), learned), learned)
    scores = model.scores(tasks.pairs.take(rows[is_held]))
    answers = tasks.targets["tratz"][is_held].argmax(axis=1)
    print(f"held-out accuracy {(scores.argmax(axis=1) == answers).mean():.3f}", flush=True)
    return best_sharpness(scores, answers)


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
