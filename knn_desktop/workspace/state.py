"""All that the user has given or chosen on a tab, as plain values. Results follow from these."""

from msgspec import Struct, field

from knn_desktop.core.settings import Settings, Split
from knn_desktop.workspace.dataset import Source
from knn_desktop.workspace.opening import NO_CHOICES, ColumnChoices
from knn_desktop.workspace.runs import RunSummary
from knn_desktop.workspace.testing import BOOK_SPLIT

# A value of a query: a number, text that its column reads, or None if it is missing.
Cell = float | str | None


class State(Struct, frozen=True, kw_only=True, tag_field="tab"):
    source: Source | None = None
    columns: ColumnChoices = NO_CHOICES
    settings: Settings | None = None  # None leaves them to the data
    split: Split = Split()
    test_source: Source | None = None
    tested: bool = False
    # Which pages, columns and cases are on show.
    view: dict[str, bool | int | str] = field(default_factory=dict)
    note: str = ""

    def __post_init__(self) -> None:
        """A saved file may hold anything."""
        settings, split = self.settings or Settings(), self.split
        if not (
            (settings.k is None or settings.k > 0)
            and 0 <= (settings.threshold or 0) <= 1
            and split.folds > 1
            and 0 < split.fraction < 1
        ):
            raise ValueError("a setting is out of range")
        if self.settings and settings.metric.for_images != (self.tab == "digits"):
            raise ValueError("the distance is not for this kind of data")

    @property
    def tab(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def holds_data(self) -> bool:
        """Whether there is data here that no file has."""
        return self.source is not None and self.source.pasted is not None

    @property
    def own_data(self) -> object:
        """That data, as a value that can be compared."""
        return self.source and self.source.pasted


class Run(Struct, frozen=True):
    """A finished test, and what it takes to go back to it."""

    columns: ColumnChoices
    summary: RunSummary


class TableState(State, frozen=True, tag="data"):
    # The query is the row with this number, if any, with these cells in place of its own.
    row: int | None = 1
    query: dict[str, Cell] = field(default_factory=dict)
    # Rows to predict. With no location, they are the table's own rows that lack the target.
    batch: Source | None = None
    runs: tuple[Run, ...] = ()


class DatingState(TableState, frozen=True, tag="dating"):
    split: Split = BOOK_SPLIT
    row: int | None = None
    # The person whom the book classifies.
    query: dict[str, Cell] = field(
        default_factory=lambda: {"miles": 10_000.0, "games": 10.0, "ice_cream": 0.5}
    )
