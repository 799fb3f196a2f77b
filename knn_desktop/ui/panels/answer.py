"""The answer and its vote, as every tab shows them."""

from collections.abc import Callable
from typing import Any

from knn_desktop.core.vote import tie_sentence
from knn_desktop.messages import Text, number, tr
from knn_desktop.reports import wording
from knn_desktop.ui.widgets.bars import Bar, Bars
from knn_desktop.ui.widgets.controls import Elided, label, restyle, say
from knn_desktop.ui.widgets.layouts import column
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.workspace.controller import Controller
from knn_desktop.workspace.model import Explanation
from knn_desktop.workspace.testing import TestRun

SHOWN_CLASSES, SHOWN_REMARKS = 4, 3


class AnswerPanel(Panel):
    def __init__(
        self,
        controller: Controller[Any, Any],
        result_name: str,
        question: Callable[[], str] = str,
        prompt: Callable[[], tuple[str, str] | None] = lambda: None,
        large_letters: int = 22,
    ) -> None:
        """`question` stands above the answer. `prompt` may say why there is none, with a hint."""
        super().__init__(controller.shared)
        self._controller, self._question, self._prompt = controller, question, prompt
        self._large_letters = large_letters
        self.context = label(wrap=True)
        self.result = Elided(role="prompt")
        self.result.setObjectName(result_name)
        self.sentence = label(wrap=True)
        self.votes = Bars(tr("The vote"))
        self.remarks = label(role="warning", wrap=True)
        self.setLayout(
            column(self.context, self.result, self.sentence, self.votes, self.remarks, gap=2)
        )
        self.watch(self._read, lambda shown: self._show(*shown))

    def _read(self) -> tuple[Explanation | tuple[str, str], TestRun | None]:
        controller = self._controller
        return controller.explanation or self._why_not(), controller.result.current

    def _why_not(self) -> tuple[str, str]:
        controller = self._controller
        problem: Text | None = controller.answer.problem or controller.model.problem
        if problem:
            return tr("No answer yet"), str(problem)
        if prompt := self._prompt():
            return prompt
        if (
            controller.preparing is None
            and controller.data.current
            and not controller.model.current
        ):
            return tr("Cancelled"), tr("Change k or another option to start again.")
        return tr("Preparing…"), ""

    def _show(self, found: Explanation | tuple[str, str], run: TestRun | None) -> None:
        if isinstance(found, tuple):
            restyle(self.result, "role", "prompt")
            self.result.setText(found[0])
            self.sentence.setText(found[1])
            self.votes.show_bars([])
            say(self.context, "")
            say(self.remarks, "")
            return
        controller, answer, text = self._controller, found.answer, wording.answer_text(found)
        restyle(
            self.result, "role", "answer" if len(text) <= self._large_letters else "long answer"
        )
        restyle(self.result, "doubtful", found.unlike)
        restyle(self.context, "role", "warning heading" if found.unlike else "muted")
        self.result.setText(text)
        remarks = [*map(str, found.remarks), *(note.text for note in found.model.warnings)]
        if found.unlike:
            context, remarks = remarks[0], remarks[1:]
        else:
            context = case_sentence(*controller.case) if controller.case else self._question()
        say(self.context, context)
        tested = run and not controller.is_stale and not found.unlike
        sentences = (
            wording.range_sentence(found),
            wording.vote_sentence(found),
            wording.reliability_sentence(run, answer) if run and tested else "",
        )
        self.sentence.setText("\n".join(filter(None, sentences)))
        self.votes.show_bars([] if found.model.data.is_amount else _bars(found))
        if len(remarks) > SHOWN_REMARKS + 1:
            more = number(len(remarks) - SHOWN_REMARKS)
            remarks[SHOWN_REMARKS:] = [tr("and {n} more").format(n=more)]
        tie = [str(tie_sentence(answer.tie))] if answer.tie else []
        say(self.remarks, "\n".join([*tie, *remarks]))


def _bars(found: Explanation) -> list[Bar]:
    data, shares = found.model.data, found.answer.shares
    bars = [
        Bar(data.friendly(data.examples.classes[label]), float(shares[label]), figure, label)
        for label, figure in wording.vote_amounts(found)
    ]
    if len(bars) <= SHOWN_CLASSES:
        return bars
    shown, rest = bars[: SHOWN_CLASSES - 1], bars[SHOWN_CLASSES - 1 :]
    share = sum(bar.length for bar in rest)
    others = tr("{n} others").format(n=number(len(rest)))
    return [*shown, Bar(others, share, number(share, ".0%"))]


def case_sentence(run: TestRun, case: int) -> str:
    result, data = run.result, run.data
    real = result.real[case].item()
    shown = data.show_amount(real) if result.is_amount else data.friendly(result.classes[real])
    text = tr("Case {name} as the test saw it. Really: {real}.")
    return text.format(name=run.tested.ids(result.rows[case : case + 1])[0], real=shown)
