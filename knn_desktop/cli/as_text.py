"""Results for people."""

from collections.abc import Iterable, Iterator, Sequence

from knn_desktop.core.classifier import Answer
from knn_desktop.messages import Note, measure, number, percent
from knn_desktop.reports import wording
from knn_desktop.workspace.dataset import Dataset, TableData
from knn_desktop.workspace.model import Classified, Model
from knn_desktop.workspace.testing import Trial

LISTED_MISTAKES = 25
LISTED_DETAILS = 5
LARGEST_MATRIX = 12


def trial(trial: Trial) -> Iterator[str]:
    result, data, scores = trial.result, trial.data, trial.result.scores
    yield f"{data.title}, tested on {wording.split_sentence(result.split, trial.tested.title)}"
    if isinstance(data, TableData):
        features = ", ".join(feature.name for feature in data.features)
        yield f"Class: {data.rows.label_name}; features: {features}"
    yield "; ".join(": ".join(row) for row in wording.settings_rows(result))
    yield ""
    yield wording.errors_sentence(scores.errors, scores.tested, 4 if 0 < scores.rate < 0.02 else 1)
    yield from wording.score_sentences(result, data)
    yield ""
    names = [_both_names(data, label) for label in result.classes]
    if len(names) <= LARGEST_MATRIX:
        counts = scores.confusion.tolist()
        rows = [[name, *map(number, row)] for name, row in zip(names, counts, strict=True)]
        yield from aligned([["real \\ predicted", *result.classes], *rows])
        yield ""
    yield from aligned(wording.class_score_rows(result, data))
    wrong = result.cases(mistakes=True)
    if len(listed := wrong[:LISTED_MISTAKES]):
        yield "\nMistakes (real -> predicted):"
        for case, name in zip(listed, trial.tested.ids(result.rows[listed]), strict=True):
            real, predicted = names[result.real[case]], names[result.predicted[case]]
            yield f"  {_case_name(name)}: {real} -> {predicted}"
        if len(wrong) > len(listed):
            yield f"  and {len(wrong) - len(listed):,} more: --output saves them all"
    yield from notes(trial.notes)


def explained(
    model: Model, batches: Sequence[Classified], answers: Sequence[Sequence[Answer]]
) -> Iterator[str]:
    data, examples = model.data, model.data.examples
    for batch, batch_answers in zip(batches, answers, strict=True):
        for position, answer in enumerate(batch_answers):
            yield _verdict(data, batch, position)
            if batch.labels[position] is not None:
                yield f"  {wording.vote_sentence(answer, model.classifier.settings.weights)}"
                rows = [
                    [
                        f"  {_case_name(name)}",
                        _both_names(data, examples.classes[c]),
                        f"at {measure(d)}",
                    ]
                    for name, c, d in zip(
                        data.ids(answer.rows),
                        examples.labels[answer.rows],
                        answer.distances,
                        strict=True,
                    )
                ]
                yield from aligned(rows, numeric=False)
                if more := wording.more_voters_sentence(answer, len(rows)):
                    yield f"  {more}"
            yield from (f"  {remark}" for remark in batch.remarks.get(position, ()))


def listed(model: Model, batches: Sequence[Classified]) -> Iterator[str]:
    for batch in batches:
        for position, (label, share) in enumerate(zip(batch.labels, batch.shares, strict=True)):
            cells = [_verdict(model.data, batch, position), percent(share, 0) if label else ""]
            yield "  ".join([*cells, *batch.remarks.get(position, ())])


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


def _verdict(data: Dataset, batch: Classified, position: int) -> str:
    label = batch.labels[position]
    answer = "no class" if label is None else _both_names(data, label)
    return f"{_case_name(batch.queries.ids[position])}: {answer}" if batch.queries.name else answer


def _both_names(data: Dataset, label: str) -> str:
    friendly = data.friendly(label)
    return label if friendly == label else f"{friendly} (class {label})"


def _case_name(name: int | str) -> str:
    return f"row {name}" if isinstance(name, int) else name
