"""Results for programs. A key that does not apply, or a figure that is undefined, is null."""

from collections.abc import Sequence
from typing import Any

from knn_desktop.core.arrays import Array
from knn_desktop.core.results import Answer
from knn_desktop.core.scores import AmountScores, Scores
from knn_desktop.core.settings import Metric
from knn_desktop.core.stricter import StricterTest
from knn_desktop.messages import Note
from knn_desktop.workspace.dataset import TableData
from knn_desktop.workspace.model import Batch, Model
from knn_desktop.workspace.testing import TestRun

_CLASS_KEYS = (
    *("errors", "error_rate", "interval", "baseline_error_rate", "errors_without_twins"),
    *("balanced_error_rate", "f1", "auc", "positive", "threshold"),
    *("classes", "confusion", "precision", "recall"),
)
_AMOUNT_KEYS = ("rmse", "mae", "r2", "baseline_rmse", "range_coverage")


def evaluation(run: TestRun, notes: Sequence[Note]) -> dict[str, Any]:
    result, scores, settings = run.result, run.result.scores, run.result.settings_used
    table = run.data.rows if isinstance(run.data, TableData) else None
    learned = settings.metric is Metric.LEARNED
    real, predicted = (_targets(each, result.classes) for each in (result.real, result.predicted))
    cases = zip(run.tested.ids(result.rows), real, predicted, strict=True)
    return {
        "task": "amount" if result.is_amount else "class",
        "tested": scores.tested,
        **dict.fromkeys(_CLASS_KEYS + _AMOUNT_KEYS),
        **(_class_figures(run, scores) if isinstance(scores, Scores) else _amount_figures(scores)),
        "twins": scores.twins,
        "stricter_tests": [_stricter(run, test) for test in run.stricter_tests],
        "k": result.k,
        "k_by_round": [one.k for one in result.rounds],
        "metric": settings.metric,
        "scale": "learned" if learned else settings.scale,
        "weights": "learned" if learned else settings.weights,
        "label": table.label_name if table else None,
        "group": run.data.group_name,
        "features": [feature.name for feature in table.features] if table else [],
        "importance": run.importance,
        "cases": [{"id": name, "real": r, "predicted": p} for name, r, p in cases],
        "seconds": run.seconds,
        "notes": _texts(notes),
        "note_details": {note.text: note.details for note in notes if note.details},
    }


def _class_figures(run: TestRun, scores: Scores) -> dict[str, Any]:
    result = run.result
    return {
        "errors": scores.errors,
        "error_rate": scores.rate,
        "interval": scores.interval,
        "baseline_error_rate": scores.baseline_rate,
        "errors_without_twins": scores.errors_without_twins,
        "balanced_error_rate": scores.balanced_rate,
        "f1": result.f1,
        "auc": result.roc.auc if result.roc else None,
        "positive": None if result.positive is None else result.classes[result.positive],
        "threshold": result.settings.threshold,
        "classes": result.classes,
        "confusion": scores.confusion.tolist(),
        "precision": list(map(_defined, scores.precision.tolist())),
        "recall": list(map(_defined, scores.recall.tolist())),
    }


def _amount_figures(scores: AmountScores) -> dict[str, Any]:
    figures = scores.rmse, scores.mae, scores.r2, scores.baseline_rmse, scores.coverage
    return dict(zip(_AMOUNT_KEYS, map(_defined, figures), strict=True))


def _stricter(run: TestRun, test: StricterTest) -> dict[str, Any]:
    column = None
    if test.column is not None and isinstance(run.data, TableData):
        column = run.data.features[test.column].name
    return {
        "kind": test.kind,
        "column": column,
        "rmse" if run.result.is_amount else "error_rate": test.scores.error,
        "tested": test.scores.tested,
        "clearly_worse": test.clearly_worse,
    }


def predictions(
    model: Model, batch: Batch, answers: Sequence[Answer], notes: Sequence[Note] = ()
) -> list[dict[str, Any]]:
    shared = _texts([*notes, *batch.queries.notes])
    entries = []
    for position, (name, answer) in enumerate(zip(batch.queries.ids, answers, strict=True)):
        label = batch.labels[position]
        entry: dict[str, Any] = {"id": name, "label": label}
        if writing := batch.writings.get(position):
            entry["characters"] = [
                {
                    "label": each.label,
                    "box": each.box,
                    "share": each.share,
                    "doubtful": each.doubtful,
                }
                for each in writing.characters
            ]
        if not batch.has_vote(position):
            entry |= {"votes": {}, "tie": False, "neighbours": []}
        else:
            entry |= _vote(model, answer)
        remarks = map(str, batch.remarks.get(position, ()))
        entries.append(entry | {"k": model.k, "notes": [*remarks, *shared]})
    return entries


def _vote(model: Model, answer: Answer) -> dict[str, Any]:
    examples, shares = model.data.examples, answer.shares
    columns: dict[str, Sequence[Any]] = {"id": model.data.ids(answer.rows)}
    entry: dict[str, Any]
    if answer.row_values is None:
        columns["label"] = _targets(examples.labels[answer.rows], examples.classes)
        votes = {examples.classes[c]: shares[c].item() for c in shares.nonzero()[0]}
        entry = {"votes": votes, "tie": bool(answer.tie)}
    else:
        columns |= {"label": [None] * len(answer.rows), "value": answer.row_values.tolist()}
        if answer.adjusted is not None:
            columns["adjusted"] = answer.adjusted.tolist()
        entry = {"votes": None, "tie": None, "value": answer.value, "range": answer.range}
    columns |= {"distance": answer.distances.tolist(), "weight": answer.row_votes.tolist()}
    rows = zip(*columns.values(), strict=True)
    return entry | {
        "neighbours": [dict(zip(columns, row, strict=True)) for row in rows],
        "more_neighbours": answer.voters - len(answer.rows),
    }


def _targets(targets: Array, classes: tuple[str, ...]) -> list[Any]:
    listed: list[Any] = targets.tolist()
    return [classes[label] for label in listed] if classes else listed


def _texts(notes: Sequence[Note]) -> list[str]:
    return [note.text for note in notes]


def _defined(figure: float) -> float | None:
    return figure if figure == figure else None
