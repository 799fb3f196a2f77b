"""Parsed arguments as the engine's own types."""

from argparse import Namespace
from dataclasses import replace

from knn_desktop.core.progress import Progress
from knn_desktop.core.settings import Metric, Scale, Settings, Split, SplitKind, Weights
from knn_desktop.messages import UserError
from knn_desktop.readers.tables.features import ReadOptions
from knn_desktop.reports.command import SEPARATOR_NAMES
from knn_desktop.workspace.dataset import Dataset, ImageData, Source
from knn_desktop.workspace.opening import ColumnChoices, open_images, open_source


def source_of(arguments: Namespace) -> Source:
    return Source(arguments.source, _read_options(arguments, ""))


def second_source(arguments: Namespace, location: str) -> Source:
    return Source(location, _read_options(arguments, "input_"))


def _read_options(arguments: Namespace, prefix: str) -> ReadOptions:
    encoding, separator, decimal, header, sheet, keep_spellings = (
        getattr(arguments, prefix + name)
        for name in ("encoding", "separator", "decimal", "header", "sheet", "keep_spellings")
    )
    separator = (SEPARATOR_NAMES | {r"\t": "\t"}).get(separator, separator)
    has_header = None if header is None else header == "yes"
    return ReadOptions(encoding, separator, decimal, has_header, sheet, not keep_spellings)


def data_of(arguments: Namespace, progress: Progress) -> Dataset:
    choices = ColumnChoices(
        arguments.label, arguments.ignore, arguments.use, arguments.category, arguments.number
    )
    data = open_source(source_of(arguments), choices, progress)
    if not arguments.add:
        return data
    if not isinstance(data, ImageData):
        raise UserError("--add is for images, and this is a table.")
    return ImageData.combined([data, *(open_images(Source(more)) for more in arguments.add)])


def settings_of(arguments: Namespace, data: Dataset) -> Settings:
    settings = data.defaults(arguments.metric and Metric(arguments.metric))
    if isinstance(data, ImageData) and arguments.scale not in (None, Scale.NONE):
        raise UserError("--scale is for tables, and these are images.")
    return replace(
        settings,
        k=None if arguments.k == "auto" else arguments.k or settings.k,
        weights=Weights(arguments.weights or settings.weights),
        scale=Scale(arguments.scale or settings.scale),
    )


def split_of(arguments: Namespace) -> Split:
    if arguments.test is not None:
        return Split(SplitKind.TEST)
    if arguments.leave_one_out:
        return Split(SplitKind.LEAVE_ONE_OUT)
    if arguments.holdout:
        return Split(SplitKind.HOLDOUT, fraction=arguments.holdout)
    if arguments.first:
        return Split(SplitKind.FIRST, fraction=arguments.first)
    return Split(folds=arguments.folds) if arguments.folds else Split()
