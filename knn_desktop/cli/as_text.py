"""Results for people."""

from collections.abc import Iterable, Iterator, Sequence

from knn_desktop.core.arrays import Array
from knn_desktop.core.results import Answer
from knn_desktop.core.scores import Scores
from knn_desktop.messages import Note, measure, number, percent
from knn_desktop.reports import wording
from knn_desktop.workspace.dataset import Dataset, TableData
from knn_desktop.workspace.model import Batch, Explanation, Model
from knn_desktop.workspace.testing import TestRun

LISTED_MISTAKES = 25
LISTED_DETAILS = 5
LISTED_COLUMNS = 8
LARGEST_MATRIX = 12


def evaluation(run: TestRun) -> Iterator[str]:
    result, data, scores = run.result, run.data, run.result.scores
    yield f"{data.title}, tested on {wording.split_sentence(result.split, run.tested.title)}"
    if isinstance(data, TableData):
        task, features = "Amount" if data.is_amount else "Class", (f.name for f in data.features)
        yield f"{task}: {data.rows.label_name}; features: {', '.join(features)}"
    yield "; ".join(": ".join(row) for row in wording.settings_rows(result))
    yield ""
    yield wording.headline(run)
    yield from filter(None, [*wording.warnings(run), wording.comparison(run), wording.finding(run)])
    yield ""
    yield from wording.details(run, 4 if 0 < scores.error < 0.02 else 1)
    if shares := run.importance:
        ranked = sorted(shares, key=lambda name: -shares[name])[:LISTED_COLUMNS]
        yield "Counts most: " + ", ".join(f"{name} {percent(shares[name], 0)}" for name in ranked)
    if isinstance(scores, Scores):
        yield ""
        if len(result.classes) <= LARGEST_MATRIX:
            counts = zip(result.classes, scores.confusion.tolist(), strict=True)
            rows = [[_both_names(data, label), *map(number, row)] for label, row in counts]
            yield from aligned([["real \\ predicted", *result.classes], *rows])
            yield ""
        yield from aligned(wording.class_score_rows(result, data))
    wrong = result.cases(mistakes=True)
    if len(listed := wrong[:LISTED_MISTAKES]):
        yield f"\n{'Largest misses' if data.is_amount else 'Mistakes'} (real -> predicted):"
        sides = (_targets(data, c[listed], result.classes) for c in (result.real, result.predicted))
        for name, real, predicted in zip(run.tested.ids(result.rows[listed]), *sides, strict=True):
            yield f"  {_case_name(name)}: {real} -> {predicted}"
        if len(wrong) > len(listed):
            yield f"  and {len(wrong) - len(listed):,} more: --output saves them all"


def explained(model: Model, batch: Batch, answers: Sequence[Answer]) -> Iterator[str]:
    data, examples = model.data, model.data.examples
    for position, answer in enumerate(answers):
        yield _answer(data, batch, position)
        if batch.has_vote(position):
            explanation = Explanation(model, batch.queries.values[position], answer)
            sentences = wording.range_sentence(explanation), wording.vote_sentence(explanation)
            yield from (f"  {sentence}" for sentence in sentences if sentence)
            columns = [
                [f"  {_case_name(name)}" for name in data.ids(answer.rows)],
                _targets(data, examples.targets[answer.rows], examples.classes),
                [f"at {measure(distance)}" for distance in answer.distances],
            ]
            if answer.adjusted is not None:
                columns.insert(2, [f"-> {text}" for text in _targets(data, answer.adjusted, ())])
            yield from aligned(list(zip(*columns, strict=True)), numeric=False)
            if more := wording.more_voters_sentence(answer, len(answer.rows)):
                yield f"  {more}"
        yield from (f"  {remark}" for remark in batch.remarks.get(position, ()))


def listed(model: Model, batch: Batch) -> Iterator[str]:
    found = batch.predictions
    for position, label in enumerate(batch.labels):
        certainty = percent(found.shares[position], 0) if label else ""
        if found.ranges is not None:
            certainty = " to ".join(_targets(model.data, found.ranges[position], ()))
        remarks = map(str, batch.remarks.get(position, ()))
        yield "  ".join([_answer(model.data, batch, position), certainty, *remarks])


def notes(all_notes: Iterable[Note]) -> Iterator[str]:
    for note in all_notes:
        yield f"Note: {note.text}"
        yield from (f"  {detail}" for detail in note.details[:LISTED_DETAILS])
        if len(note.details) > LISTED_DETAILS:
            yield "  ... `evaluate --json` lists more"


def aligned(rows: Sequence[Sequence[str]], numeric: bool = True) -> Iterator[str]:
    """Columns padded to line up; if `numeric`, all but the first to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    pad = str.rjust if numeric else str.ljust
    for first, *rest in rows:
        yield "  ".join([first.ljust(widths[0]), *map(pad, rest, widths[1:])]).rstrip()


def _answer(data: Dataset, batch: Batch, position: int) -> str:
    label = batch.labels[position]
    if data.is_amount:
        answer = data.show_amount(batch.predictions.predicted[position])
    else:
        answer = "no class" if label is None else _both_names(data, label)
    if "\n" in answer:
        answer = "\n" + answer
    return f"{_case_name(batch.queries.ids[position])}: {answer}" if batch.queries.name else answer


def _targets(data: Dataset, targets: Array, classes: tuple[str, ...]) -> list[str]:
    if classes:
        return [_both_names(data, classes[label]) for label in targets]
    return [data.show_amount(amount) for amount in targets]


def _both_names(data: Dataset, label: str) -> str:
    friendly = data.friendly(label)
    return label if friendly == label else f"{friendly} (class {label})"


def _case_name(name: int | str) -> str:
    return f"row {name}" if isinstance(name, int) else name
