"""The book's dating example: a table that is fixed, with friendly names."""

from dataclasses import replace

from knn_desktop.core.progress import Progress
from knn_desktop.core.settings import BOOK_K, Settings
from knn_desktop.messages import Message, UserError, tr
from knn_desktop.storage.book_files import DATING_COLUMNS
from knn_desktop.workspace.dataset import Source, TableData
from knn_desktop.workspace.model import Explanation, Model
from knn_desktop.workspace.opening import open_table
from knn_desktop.workspace.state import Cell, DatingState
from knn_desktop.workspace.table_controller import TableController
from knn_desktop.workspace.testing import book_or_sample

KEYS = DATING_COLUMNS[:-1]


class DatingController(TableController[DatingState]):
    def key(self, data: TableData, column: int) -> str:
        return KEYS[column]

    def reload(self) -> None:
        """After the book's files have come, or the language of the columns' names has changed."""
        was_tested = self.test.current is not None
        self.data.again()
        if was_tested:
            self.run_test()
        self.update()

    def _usual_settings(self) -> Settings:
        return Settings(BOOK_K)

    def _load(self) -> None:
        self.data.want(_open, self.state.source or Source(""))
        self._want_test_set(self.data.current, self.state.test_source)

    def _ask(
        self, model: Model, query: tuple[int | None, dict[str, Cell]], progress: Progress
    ) -> Explanation:
        if not all(isinstance(query[1].get(key), float) for key in KEYS):
            raise UserError(Message("Type a number in each of the three fields."))
        return super()._ask(model, query, progress)


def _open(source: Source, progress: Progress) -> TableData:
    data = open_table(source if source.location else book_or_sample("dating"), progress=progress)
    if tuple(feature.name for feature in data.features) != KEYS:
        raise UserError(Message("{name} does not hold dating profiles.", name=data.title))
    names = zip(data.features, (tr("Miles"), tr("Games %"), tr("Ice cream")), strict=True)
    features = tuple(replace(feature, name=name) for feature, name in names)
    return replace(data, rows=replace(data.rows, features=features))
