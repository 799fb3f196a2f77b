"""A test in one line, small enough to keep in a list and in saved work."""

from dataclasses import dataclass

from knn_desktop.core.settings import Settings, Split
from knn_desktop.workspace.dataset import TableData
from knn_desktop.workspace.testing import TestRun


@dataclass(frozen=True)
class RunSummary:
    title: str
    target: str
    columns: int
    settings: Settings
    split: Split
    k: int
    tested: int
    error: float  # the error rate, or the RMSE of an amount
    is_amount: bool
    test_title: str = ""
    group: str = ""


def summarise(run: TestRun) -> RunSummary:
    result, table = run.result, run.data.rows if isinstance(run.data, TableData) else None
    return RunSummary(
        title=run.data.title,
        target=table.label_name if table else "",
        columns=len(table.features) if table else 0,
        settings=result.settings,
        split=result.split,
        k=result.k,
        tested=result.scores.tested,
        error=result.scores.error,
        is_amount=result.is_amount,
        test_title=run.test.title if run.test else "",
        group=run.data.group_name or "",
    )
