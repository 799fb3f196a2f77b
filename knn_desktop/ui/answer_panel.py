"""The answer and its vote, as every tab shows them."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from knn_desktop.core.classifier import Answer
from knn_desktop.core.settings import Weights
from knn_desktop.core.vote import tie_sentence
from knn_desktop.messages import measure, percent, tr
from knn_desktop.reports import wording
from knn_desktop.ui.bars import Bar, Bars
from knn_desktop.ui.layouts import column
from knn_desktop.ui.widgets import Elided, label, restyle, say
from knn_desktop.workspace.model import Model

SHOWN_CLASSES = 4


class AnswerPanel(QWidget):
    def __init__(self, result_name: str, large_letters: int = 22) -> None:
        """Answers of up to `large_letters` letters get the largest type."""
        super().__init__()
        self._large_letters = large_letters
        self.context = label(wrap=True)
        self.result = Elided(role="prompt")
        self.result.setObjectName(result_name)
        self.sentence = label(role="muted", wrap=True)
        self.votes = Bars(tr("The vote"), least_rows=2)
        self.remarks = label(role="warning", wrap=True)
        self.setLayout(
            column(self.context, self.result, self.sentence, self.votes, self.remarks, gap=2)
        )
        self.prompt("")

    def prompt(self, text: str, hint: str = "") -> None:
        """Show why there is no answer."""
        restyle(self.result, "role", "prompt")
        self.result.setText(text)
        self.sentence.setText(hint)
        self.votes.show_bars([])
        say(self.context, "")
        say(self.remarks, "")

    def show_answer(
        self,
        model: Model,
        answer: Answer,
        remarks: Sequence[str],
        context: str = "",
        doubtful: bool = False,
    ) -> None:
        """`context` stands above the answer. If `doubtful`, it is a warning that outranks it."""
        names, weights = model.data.examples.classes, model.classifier.settings.weights
        name = model.data.friendly(names[answer.winner])
        restyle(
            self.result, "role", "answer" if len(name) <= self._large_letters else "long answer"
        )
        restyle(self.result, "doubtful", doubtful)
        restyle(self.context, "role", "warning heading" if doubtful else "muted")
        self.result.setText(name)
        self.sentence.setText(wording.vote_sentence(answer, weights))
        say(self.context, context)
        shares = answer.shares
        ranked = sorted(
            shares.nonzero()[0].tolist(), key=lambda c: (c != answer.winner, -shares[c])
        )

        def bar(name: str, labels: list[int]) -> Bar:
            share, votes = float(shares[labels].sum()), float(answer.votes[labels].sum())
            figure = percent(share, 0) if weights is Weights.DISTANCE else measure(votes, 3)
            return Bar(name, share, figure, labels[0] if len(labels) == 1 else None)

        shown = ranked if len(ranked) <= SHOWN_CLASSES else ranked[: SHOWN_CLASSES - 1]
        bars = [bar(model.data.friendly(names[each]), [each]) for each in shown]
        if rest := ranked[len(shown) :]:
            bars.append(bar(tr("others"), rest))
        self.votes.show_bars(bars)
        tie = [tie_sentence(answer.tie)] if answer.tie else []
        say(self.remarks, "\n".join([*tie, *remarks]))
