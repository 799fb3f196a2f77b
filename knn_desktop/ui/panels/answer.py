"""The answer and its vote, as every tab shows them."""

from collections.abc import Callable
from typing import Any

from knn_desktop.core.vote import tie_sentence
from knn_desktop.messages import Text, number, tr
from knn_desktop.reports import wording
from knn_desktop.ui.widgets.bars import Bar, Bars
from knn_desktop.ui.widgets.controls import Elided, delayed, label, restyle, say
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
        # Most answers follow sooner than this, and should not flicker.
        self._outdate_soon = delayed(self, 300, lambda: self._outdate(True))
        self.watch(self._read, lambda shown: self._show(*shown))
        self.watch(lambda: controller.answer_is_stale, self._follow)

    def _follow(self, stale: bool) -> None:
        if stale:
            self._outdate_soon.start()
        else:
            self._outdate_soon.stop()
            self._outdate(False)

    def _outdate(self, stale: bool) -> None:
        for part in (self.result, self.sentence):
            restyle(part, "stale", stale)

    def _read(self) -> tuple[Explanation | tuple[str, str], TestRun | None]:
        controller = self._controller
        stale = controller.is_stale or controller.answer_is_stale
        run = None if stale else controller.result.current
        return controller.explanation or self._why_not(), run

    def _why_not(self) -> tuple[str, str]:
        controller = self._controller
        problem: Text | None = controller.answer.problem or controller.model.problem
        if problem:
            return tr("No answer yet"), str(problem)
        if prompt := self._prompt():
            return prompt
        if controller.is_cancelled:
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
        reliability = wording.reliability_sentence(run, answer) if run and not found.unlike else ""
        sentences = wording.range_sentence(found), wording.vote_sentence(found), reliability
        self.sentence.setText("\n".join(filter(None, sentences)))
        self.votes.show_bars([] if found.model.data.is_amount else _bars(found))
        if len(remarks) > SHOWN_REMARKS + 1:
            more = number(len(remarks) - SHOWN_REMARKS)
            remarks[SHOWN_REMARKS:] = [tr("and {n} more").format(n=more)]
        tie = [str(tie_sentence(answer.tie))] if answer.tie else []
        # Other tabs have their test in view.
        doubts = wording.stricter_warnings(run) if run and controller.tests_itself else []
        say(self.remarks, "\n".join([*doubts, *tie, *remarks]))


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
