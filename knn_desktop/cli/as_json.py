"""Results for programs."""

from collections.abc import Sequence
from typing import Any

from knn_desktop.core.classifier import Answer
from knn_desktop.messages import Note
from knn_desktop.workspace.dataset import TableData
from knn_desktop.workspace.model import Classified, Model
from knn_desktop.workspace.testing import Trial


def trial(trial: Trial) -> dict[str, Any]:
    result, scores, classes = trial.result, trial.result.scores, trial.result.classes
    table = trial.data.rows if isinstance(trial.data, TableData) else None
    cases = zip(
        trial.tested.ids(result.rows), result.real.tolist(), result.predicted.tolist(), strict=True
    )
    return {
        "tested": scores.tested,
        "errors": scores.errors,
        "error_rate": scores.rate,
        "interval": scores.interval,
        "baseline_error_rate": scores.baseline_rate,
        "twins": scores.twins,
        "errors_without_twins": scores.errors_without_twins,
        "k": result.k,
        "k_by_round": [one.k for one in result.rounds],
        "metric": result.settings.metric,
        "scale": result.settings.scale,
        "weights": result.settings.weights,
        "label": table.label_name if table else None,
        "features": [feature.name for feature in table.features] if table else [],
        "classes": classes,
        "confusion": scores.confusion.tolist(),
        "precision": _nulls_for_nan(scores.precision.tolist()),
        "recall": _nulls_for_nan(scores.recall.tolist()),
        "cases": [
            {"id": name, "real": classes[r], "predicted": classes[p]} for name, r, p in cases
        ],
        "seconds": trial.seconds,
        "notes": _texts(trial.notes),
        "note_details": {note.text: note.details for note in trial.notes if note.details},
    }


def predictions(
    model: Model, batches: Sequence[Classified], answers: Sequence[Sequence[Answer]]
) -> list[dict[str, Any]]:
    entries = []
    for batch, batch_answers in zip(batches, answers, strict=True):
        shared = _texts([*model.data.notes, *model.notes, *batch.queries.notes])
        for position, (name, answer) in enumerate(
            zip(batch.queries.ids, batch_answers, strict=True)
        ):
            label = batch.labels[position]
            entry: dict[str, Any] = {
                "id": name,
                "label": label,
                "votes": {},
                "tie": False,
                "neighbours": [],
            }
            if label is not None:
                entry |= _vote(model, answer)
            notes = [*batch.remarks.get(position, ()), *shared]
            entries.append(entry | {"k": model.classifier.k, "notes": notes})
    return entries


def _vote(model: Model, answer: Answer) -> dict[str, Any]:
    examples, shares = model.data.examples, answer.shares
    voters = zip(
        model.data.ids(answer.rows),
        examples.labels[answer.rows].tolist(),
        answer.distances.tolist(),
        strict=True,
    )
    return {
        "votes": {examples.classes[c]: shares[c].item() for c in shares.nonzero()[0]},
        "tie": bool(answer.tie),
        "neighbours": [
            {"id": name, "label": examples.classes[label], "distance": distance}
            for name, label, distance in voters
        ],
        "more_neighbours": answer.voters - len(answer.rows),
    }


def _texts(notes: Sequence[Note]) -> list[str]:
    return [note.text for note in notes]


def _nulls_for_nan(shares: list[float]) -> list[float | None]:
    return [share if share == share else None for share in shares]
