"""What each subcommand does."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

import msgspec

from knn_desktop.cli import as_json, as_text, options
from knn_desktop.core.progress import Progress, silent
from knn_desktop.core.settings import Split, SplitKind
from knn_desktop.readers import tables
from knn_desktop.reports import exports
from knn_desktop.reports.html_report import export_report
from knn_desktop.storage import book, named
from knn_desktop.workspace import model as models
from knn_desktop.workspace import saved_work
from knn_desktop.workspace.dataset import Source, TableData
from knn_desktop.workspace.handwriting import read_input
from knn_desktop.workspace.queries import open_queries, open_test_set, typed_query
from knn_desktop.workspace.state import State
from knn_desktop.workspace.testing import TestRun, run_test

# Up to this many queries are printed with their neighbours; more get a line each.
EXPLAINED_QUERIES = 3


def evaluate(arguments: Namespace) -> None:
    work, test = options.work_of(arguments), None
    with _progress_bar("Reading") as progress:
        dataset, split = options.data_of(arguments, work, progress), work.split
        settings = options.settings_of(arguments, work, dataset)
        if split.kind is SplitKind.TEST:
            if work.test_source is None:
                split = Split()
            else:
                test = open_test_set(dataset, work.test_source, progress)
    is_exported = arguments.output or arguments.report or arguments.save
    if isinstance(dataset, TableData) and dataset.table and not is_exported:
        # The file's text would only add to the test's peak of memory.
        dataset = dataset.without_text()
        tables.release_memory()
    given = [Source(arguments.source), *(Source(location) for location in arguments.add)]
    for file in filter(None, (arguments.output, arguments.report)):
        exports.refuse_to_overwrite(Path(file), given)
    with _progress_bar("Testing") as progress:
        # The other method is tested only where its figure will be shown.
        compare = not settings.metric.for_images and bool(arguments.report or not arguments.json)
        run = run_test(dataset, settings, split, test, progress, compare=compare)
    with _progress_bar("Saving") as progress:
        if arguments.output:
            exports.export_cases(Path(arguments.output), run, progress)
        if arguments.report:
            export_report(Path(arguments.report), run)
        if arguments.save:
            _save(Path(arguments.save), work, run, progress)
    notes = [*run.notes, *options.ignored_options(arguments, settings)]
    if arguments.json:
        print(json.dumps(as_json.evaluation(run, notes)))
    else:
        print(*as_text.evaluation(run), *as_text.notes(notes), sep="\n")


def predict(arguments: Namespace) -> None:
    work = options.work_of(arguments)
    sources = [options.second_source(arguments, location) for location in arguments.inputs]
    with _progress_bar("Reading") as progress:
        dataset = options.data_of(arguments, work, progress)
        settings = options.settings_of(arguments, work, dataset)
        # Bad rows are refused before any time goes into learning. Pictures need the model.
        inputs = [] if sources else [typed_query(dataset, arguments.values)]
        if isinstance(dataset, TableData):
            inputs += [open_queries(dataset, source, progress) for source in sources]
    with _progress_bar("Predicting") as progress:
        model = models.fit(dataset, settings, progress, compare=False)
        batches = [models.predict(model, queries, progress) for queries in inputs]
        for source in () if inputs else sources:
            queries, writings = read_input(model, source, progress, arguments.single)
            batches.append(models.predict(model, queries, progress, writings))
        count = sum(len(batch.labels) for batch in batches)
        explained = batches if arguments.json or count <= EXPLAINED_QUERIES else []
        answered = [(b, model.predictor.answers(b.queries.values, progress)) for b in explained]
    if arguments.output:
        with _progress_bar("Saving") as progress:
            exports.export_predictions(Path(arguments.output), dataset, batches, progress)
    notes = [*dataset.notes, *model.notes, *options.ignored_options(arguments, settings)]
    if arguments.json:
        entries = (as_json.predictions(model, *pair, notes) for pair in answered)
        print(json.dumps(list(chain.from_iterable(entries))))
        return
    lines = [line for pair in answered for line in as_text.explained(model, *pair)]
    if arguments.output:
        lines.append(f"Saved {count:,} answers in {arguments.output}")
    elif not answered:
        lines += [line for batch in batches for line in as_text.listed(model, batch)]
    notes += [note for batch in batches for note in batch.queries.notes]
    print("\n".join([*lines, *as_text.notes(notes)]))


def _save(path: Path, work: State, run: TestRun, progress: Progress) -> None:
    """Saved work that is saved again keeps its note, query and view."""
    result, data = run.result, run.data
    state = saved_work.state_of(data, work.columns, result.settings, result.split, run.test)
    if type(work) is not State:
        state = msgspec.structs.replace(work, settings=result.settings, split=result.split)
    saved_work.save(path, state, data, run.test, progress)


def data(arguments: Namespace) -> None:
    if arguments.action == "get":
        with _progress_bar("Downloading") as progress:
            book.download_book(progress)
        print("The book's data is ready.")
    elif arguments.action == "add":
        print("Ready:", ", ".join(book.add_book(Path(arguments.path))))
        if note := book.missing_note():
            print(note.text)
    else:
        rows = [
            [each.name, "ready" if each.available else "missing", str(each.description)]
            for each in named.named_sets()
        ]
        print(*as_text.aligned(rows, numeric=False), sep="\n")
        if not book.has_book():
            print("\nFor the book's sets: `knn-desktop data get`, or `knn-desktop data add PATH`.")


@contextmanager
def _progress_bar(title: str) -> Iterator[Progress]:
    """A bar on a terminal, once the work has taken long enough to need one."""
    if not sys.stderr.isatty():
        yield silent
        return
    from tqdm import tqdm

    layout = "{l_bar}{bar}| {remaining} left"
    with tqdm(desc=title, total=1, delay=0.4, leave=False, miniters=0, bar_format=layout) as bar:
        yield lambda done: bar.update(min(done, 1) - bar.n)
