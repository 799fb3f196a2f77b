"""What each subcommand does."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from knn_desktop.cli import as_json, as_text, options
from knn_desktop.core.progress import Progress, silent
from knn_desktop.reports import exports
from knn_desktop.storage import named
from knn_desktop.workspace import model as models
from knn_desktop.workspace.queries import open_queries, open_test_set, typed_query
from knn_desktop.workspace.testing import run_test

# Up to this many queries are printed with their neighbours; more get a line each.
EXPLAINED_QUERIES = 3


def evaluate(arguments: Namespace) -> None:
    with _progress_bar("Reading") as progress:
        dataset = options.data_of(arguments, progress)
        settings = options.settings_of(arguments, dataset)
        test = None
        if arguments.test is not None:
            test = open_test_set(
                dataset, options.second_source(arguments, arguments.test), progress
            )
    with _progress_bar("Testing") as progress:
        # The other method is tested only where its figure will be shown.
        compare = not settings.metric.for_images and bool(arguments.report or not arguments.json)
        split = options.split_of(arguments)
        run = run_test(dataset, settings, split, test, progress, compare=compare)
    if arguments.output:
        with _progress_bar("Saving") as progress:
            exports.export_cases(Path(arguments.output), run, progress)
    if arguments.report:
        from knn_desktop.reports.html_report import export_report

        export_report(Path(arguments.report), run)
    print(
        json.dumps(as_json.evaluation(run))
        if arguments.json
        else "\n".join(as_text.evaluation(run))
    )


def predict(arguments: Namespace) -> None:
    sources = [options.second_source(arguments, location) for location in arguments.inputs]
    with _progress_bar("Reading") as progress:
        dataset = options.data_of(arguments, progress)
        inputs = [open_queries(dataset, source, progress) for source in sources]
        inputs = inputs or [typed_query(dataset, arguments.values)]
    explained = arguments.json or sum(len(each.ids) for each in inputs) <= EXPLAINED_QUERIES
    with _progress_bar("Predicting") as progress:
        model = models.fit(
            dataset, options.settings_of(arguments, dataset), progress, compare=False
        )
        batches = [models.predict(model, queries, progress) for queries in inputs]
        answers = [model.predictor.answers(q.values, progress) for q in inputs if explained]
    if arguments.output:
        with _progress_bar("Saving") as progress:
            exports.export_predictions(Path(arguments.output), dataset, batches, progress)
    if arguments.json:
        print(
            json.dumps(
                [
                    e
                    for pair in zip(batches, answers, strict=True)
                    for e in as_json.predictions(model, *pair)
                ]
            )
        )
        return
    if explained:
        for pair in zip(batches, answers, strict=True):
            print(*as_text.explained(model, *pair), sep="\n")
    elif not arguments.output:
        print("\n".join(line for batch in batches for line in as_text.listed(model, batch)))
    if arguments.output:
        print(
            f"Saved {sum(len(batch.labels) for batch in batches):,} answers in {arguments.output}"
        )
    read = (note for queries in inputs for note in queries.notes)
    for line in as_text.notes([*dataset.notes, *model.notes, *read]):
        print(line)


def data(arguments: Namespace) -> None:
    from knn_desktop.storage import book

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
