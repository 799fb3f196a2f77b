"""Parsed arguments as the engine's own types. Options override what saved work holds."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

import msgspec

from knn_desktop.core.progress import Progress
from knn_desktop.core.settings import Metric, Scale, Settings, Split, SplitKind, Weights
from knn_desktop.messages import Note, UserError
from knn_desktop.readers.tables.features import GUESS, ReadOptions
from knn_desktop.reports.command import SEPARATOR_NAMES
from knn_desktop.workspace import saved_work
from knn_desktop.workspace.dataset import Dataset, ImageData, Source
from knn_desktop.workspace.opening import ColumnChoices, open_images, open_source
from knn_desktop.workspace.state import State


def source_of(arguments: Namespace) -> Source:
    return Source(arguments.source, _read_options(arguments, ""))


def second_source(arguments: Namespace, location: str) -> Source:
    source = _opened(Source(location, _read_options(arguments, "input_"))).source
    assert source is not None
    return source


def work_of(arguments: Namespace) -> State:
    """SOURCE with the options for its columns and its split."""
    state = _opened(source_of(arguments))
    state = msgspec.structs.replace(state, columns=_columns(arguments, state.columns))
    if arguments.command != "evaluate" or not (split := _split(arguments)):
        return state
    test = None if arguments.test is None else second_source(arguments, arguments.test)
    return msgspec.structs.replace(state, split=split, test_source=test)


def data_of(arguments: Namespace, work: State, progress: Progress) -> Dataset:
    assert work.source is not None
    data = open_source(work.source, work.columns, progress)
    if not arguments.add:
        return data
    if not isinstance(data, ImageData):
        raise UserError("--add is for images, and this is a table.")
    more = (open_images(second_source(arguments, location)) for location in arguments.add)
    return ImageData.combined([data, *more])


def settings_of(arguments: Namespace, work: State, data: Dataset) -> Settings:
    if isinstance(data, ImageData) and arguments.scale not in (None, Scale.NONE):
        raise UserError("--scale is for tables, and these are images.")
    usual = settings = work.settings or data.defaults()
    metric = Metric(arguments.metric or usual.metric)
    if metric is Metric.LEARNED and not arguments.metric and (arguments.scale or arguments.weights):
        metric = Metric.EUCLIDEAN
    if metric is not usual.metric:
        settings = data.defaults(metric)
    # A threshold was chosen for one target, and means nothing for another.
    kept = Settings() if arguments.label or arguments.task else usual
    return replace(
        settings,
        k=None if arguments.k == "auto" else arguments.k or settings.k,
        weights=Weights(arguments.weights or settings.weights),
        scale=Scale(arguments.scale or settings.scale),
        positive=kept.positive if arguments.positive is None else arguments.positive,
        threshold=kept.threshold if arguments.threshold is None else arguments.threshold,
    )


def ignored_options(arguments: Namespace, settings: Settings) -> list[Note]:
    if settings.metric is Metric.LEARNED and (arguments.scale or arguments.weights):
        return [
            Note("The learned distance has its own --scale and --weights, so yours are unused.")
        ]
    return []


def _opened(source: Source) -> State:
    if not saved_work.is_saved_work(Path(source.location)):
        return State(source=source)
    state = saved_work.load(Path(source.location))
    if state.source is None:
        raise UserError(f"{source.location} holds no data.")
    if source.options == GUESS:
        return state
    return msgspec.structs.replace(state, source=replace(state.source, options=source.options))


def _read_options(arguments: Namespace, prefix: str) -> ReadOptions:
    names = "encoding", "separator", "decimal", "header", "sheet", "keep_spellings", "keep_line"
    encoding, separator, decimal, header, sheet, keep_spellings, lines = (
        getattr(arguments, prefix + name) for name in names
    )
    separator = (SEPARATOR_NAMES | {r"\t": "\t"}).get(separator, separator)
    has_header = None if header is None else header == "yes"
    return ReadOptions(encoding, separator, decimal, has_header, sheet, not keep_spellings, lines)


def _columns(arguments: Namespace, saved: ColumnChoices) -> ColumnChoices:
    def merged(name: str, *rivals: str | None) -> tuple[str, ...]:
        kept = (column for column in getattr(saved, name) if column not in rivals)
        return (*kept, *getattr(arguments, name))

    roles = arguments.label, arguments.group, *arguments.ignore, *arguments.use
    same_target = arguments.label in (None, saved.label)
    return ColumnChoices(
        label=arguments.label or saved.label,
        ignore=merged("ignore", *roles),
        use=merged("use", *roles),
        category=merged("category", *arguments.number),
        number=merged("number", *arguments.category),
        task=arguments.task or (saved.task if same_target else None),
        group=arguments.group or (None if saved.group in roles else saved.group),
        left_out=(*saved.left_out, *arguments.skip_row),
    )


def _split(arguments: Namespace) -> Split | None:
    if arguments.test is not None:
        return Split(SplitKind.TEST)
    if arguments.leave_one_out:
        return Split(SplitKind.LEAVE_ONE_OUT)
    if arguments.holdout:
        return Split(SplitKind.HOLDOUT, fraction=arguments.holdout)
    if arguments.first:
        return Split(SplitKind.FIRST, fraction=arguments.first)
    if arguments.blocks:
        return Split(SplitKind.BLOCKS, arguments.blocks)
    return Split(folds=arguments.folds) if arguments.folds else None
