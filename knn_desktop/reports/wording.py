"""Results in words, the same in the window, on the command line and in reports."""

import math
from functools import partial

import numpy as np

from knn_desktop.core.column_effects import ColumnEffects
from knn_desktop.core.evaluation import Evaluation
from knn_desktop.core.ranges import RANGE_SHARE
from knn_desktop.core.results import Answer
from knn_desktop.core.scores import AmountScores, Scores
from knn_desktop.core.settings import Metric, Scale, Settings, Split, SplitKind, Weights
from knn_desktop.core.stricter import Stricter, StricterTest
from knn_desktop.messages import counted, measure, number, percent, sentences, tr
from knn_desktop.workspace.dataset import Dataset, TableData
from knn_desktop.workspace.model import Explanation
from knn_desktop.workspace.testing import TestRun

# A rare class stands in the headline once it is missed this much more often than rows at large.
_MISSED_MORE, _FEWEST_RARE_CASES = 0.2, 10
_ERROR_DIGITS = 3


def metric_name(metric: Metric) -> str:
    return {
        Metric.LEARNED: tr("Learned"),
        Metric.EUCLIDEAN: tr("Euclidean"),
        Metric.MANHATTAN: tr("Manhattan"),
        Metric.PIXELS: tr("Pixels (the book’s)"),
        Metric.SHAPE: tr("Shape"),
    }[metric]


def scale_name(scale: Scale) -> str:
    return {Scale.MINMAX: tr("Min-max"), Scale.ZSCORE: tr("Z-score"), Scale.NONE: tr("None")}[scale]


def weights_name(weights: Weights) -> str:
    return tr("Equal") if weights is Weights.UNIFORM else tr("By distance")


def method_rows(settings: Settings) -> list[tuple[str, str]]:
    rows = [(tr("Distance"), metric_name(settings.metric))]
    if settings.metric is not Metric.LEARNED:
        if not settings.metric.for_images:
            rows.append((tr("Scaling"), scale_name(settings.scale)))
        rows.append((tr("Votes"), weights_name(settings.weights)))
    if settings.threshold is not None:
        rows.append((tr("Threshold"), f"{measure(100 * settings.threshold, 3)}%"))
    return rows


def settings_rows(result: Evaluation) -> list[tuple[str, str]]:
    settings, ks = result.settings_used, [one.k for one in result.rounds]
    chosen = "–".join(map(number, sorted({min(ks), max(ks)})))
    if settings.k is None:
        chosen = tr("{k} (automatic)").format(k=chosen)
    return [("k", chosen), *method_rows(settings)]


def split_sentence(split: Split, test_name: str = "") -> str:
    return {
        SplitKind.FOLDS: tr("{folds} folds"),
        SplitKind.BLOCKS: tr("{folds} blocks of consecutive rows"),
        SplitKind.HOLDOUT: tr("a random {share} against the rest"),
        SplitKind.FIRST: tr("the first {share} against the rest"),
        SplitKind.LEAVE_ONE_OUT: tr("each row against all the others"),
        SplitKind.TEST: "{name}",
    }[split.kind].format(
        folds=number(split.folds), share=f"{measure(100 * split.fraction)}%", name=test_name
    )


def answer_text(explanation: Explanation) -> str:
    data, value = explanation.model.data, explanation.answer.value
    return data.friendly(explanation.label or "") if value is None else data.show_amount(value)


def range_sentence(explanation: Explanation) -> str:
    if explanation.answer.range is None:
        return ""
    low, high = map(explanation.model.data.show_amount, explanation.answer.range)
    text = tr("Likely between {low} and {high}: such a range holds about {share} of real values.")
    return text.format(low=low, high=high, share=percent(RANGE_SHARE, 0))


def vote_sentence(explanation: Explanation) -> str:
    answer, weighted = explanation.answer, _is_weighted(explanation)
    voters, share = number(answer.voters), percent(answer.shares[answer.winner], 0)
    if answer.taught:
        return tr("You taught this very drawing, so that decides.")
    if answer.adjusted is not None:
        text = tr("The weighted mean of {n} neighbours, each adjusted for how it differs")
        return text.format(n=voters)
    if answer.voters == 1:
        return tr("The nearest neighbour decides")
    if answer.value is not None:
        text = (
            tr("The weighted mean of {n} neighbours")
            if weighted
            else tr("The mean of {n} neighbours")
        )
        return text.format(n=voters)
    if answer.by_threshold:
        return tr("{share} of the vote, so the threshold decides").format(share=share)
    if weighted:
        return tr("{share} of the vote, weighted by distance").format(share=share)
    if answer.voters > answer.k:
        text = tr(
            "{share} of the vote: {voters} neighbours share {k} votes, as some are equally near"
        )
        return text.format(share=share, voters=voters, k=number(answer.k))
    votes = number(round(answer.votes[answer.winner]))
    return tr("{votes} of {n} neighbours").format(votes=votes, n=voters)


def vote_amounts(explanation: Explanation) -> list[tuple[int, str]]:
    """Each class that got votes, largest first, and what it got: heads where all count alike."""
    answer = explanation.answer
    if answer.value is not None:
        return []
    shares, by_head = answer.shares, answer.voters == answer.k and not _is_weighted(explanation)
    ranked = sorted(shares.nonzero()[0].tolist(), key=lambda c: (-shares[c], c != answer.winner))
    return [
        (label, number(round(answer.votes[label])) if by_head else percent(shares[label], 0))
        for label in ranked
    ]


def _is_weighted(explanation: Explanation) -> bool:
    settings = explanation.model.predictor.settings
    return settings.metric is Metric.LEARNED or settings.weights is Weights.DISTANCE


def more_voters_sentence(answer: Answer, listed: int) -> str:
    more = answer.voters - listed
    return tr("and {n} more").format(n=number(more)) if more > 0 else ""


def reliability_sentence(run: TestRun, answer: Answer) -> str:
    if answer.taught or not (found := run.result.reliability(answer.shares[answer.winner])):
        return ""
    text = tr("In the test, answers this clear were right {n} times in 100.")
    return text.format(n=number(min(round(100 * found[0] / found[1]), 99 + (found[0] == found[1]))))


def headline(run: TestRun) -> str:
    scores = run.result.scores
    if isinstance(scores, AmountScores):
        assert isinstance(run.data, TableData)
        amount = run.data.show_amount(scores.typical, _ERROR_DIGITS)
        return tr("{target} is typically off by {amount}").format(
            target=run.data.rows.label_name, amount=amount
        )
    high, low = (_in_100(edge, scores) for edge in scores.interval)
    text = tr("Right {n} times in 100 ({low} to {high})")
    return text.format(n=_in_100(scores.rate, scores), low=low, high=high)


def warnings(run: TestRun) -> list[str]:
    """What changes the meaning of the headline, and so stands beside it at the same size."""
    result, scores, lines = run.result, run.result.scores, []
    if result.is_sample:
        text = tr("So far, from a sample: {n} of {total} cases.")
        lines.append(text.format(n=number(scores.tested), total=number(result.total)))
    lines += stricter_warnings(run)
    if isinstance(scores, Scores) and (rare := _missed_class(scores)) is not None:
        found, cases = int(scores.confusion[rare, rare]), int(scores.class_cases[rare])
        lines.append(
            tr("It finds {share} of the “{label}” cases, and misses {missed} of {n}.").format(
                missed=number(cases - found),
                n=number(cases),
                label=run.data.friendly(result.classes[rare]),
                share=percent(found / cases, 0),
            )
        )
    elif scores.error and scores.interval[1] >= scores.baseline and _is_whole_test(run):
        lines.append(tr("The model is not clearly better than guessing. Are the columns right?"))
    return lines


def _is_whole_test(run: TestRun) -> bool:
    return not run.result.is_sample and len(run.data.examples) >= Split().folds


def stricter_warnings(run: TestRun) -> list[str]:
    return [_stricter_sentence(run, test) for test in run.stricter_tests if test.clearly_worse]


def comparison(run: TestRun) -> str:
    """The other method and plain guessing, in the headline's own measure."""
    scores, other, data = run.result.scores, run.other, run.data
    if isinstance(scores, AmountScores):
        figure = data.show_amount(scores.baseline_typical, _ERROR_DIGITS)
        guess = tr("Always the mean {figure}.").format(figure=figure)
    else:
        label = data.friendly(run.result.classes[scores.commonest])
        figure = _in_100(scores.baseline_rate, scores)
        guess = tr("Always “{label}” {figure}.").format(label=label, figure=figure)
    if other is None:
        return guess
    if isinstance(other.scores, AmountScores):
        figure = data.show_amount(other.scores.typical, _ERROR_DIGITS)
    elif isinstance(scores, Scores):
        figure = _in_100(other.scores.rate, scores)
    text = tr("{method} about {figure}.") if other.is_sample else tr("{method} {figure}.")
    return sentences(text.format(method=_other_name(other), figure=figure), guess)


def finding(run: TestRun) -> str:
    result, scores, sought = run.result, run.result.scores, run.result.positive
    if isinstance(scores, AmountScores):
        text = tr("The range held {share} of the real values.")
        return text.format(share=percent(scores.coverage, 0))
    if sought is None or not 0 < scores.class_cases[sought] < scores.tested:
        return ""
    alarms = scores.confusion[:, sought].sum() - scores.confusion[sought, sought]
    alarms /= scores.tested - scores.class_cases[sought]
    text = tr("It finds {share} of the “{label}” rows, and wrongly flags {alarms} of the others.")
    if sought == _missed_class(scores):
        text = tr("It wrongly flags {alarms} of the others as “{label}”.")
    return text.format(
        share=percent(scores.recall[sought], 0),
        label=run.data.friendly(result.classes[sought]),
        alarms=percent(alarms, int(0 < alarms < 0.1)),
    )


def key_figures(run: TestRun) -> str:
    """The usual measures, for those who know them."""
    result, scores = run.result, run.result.scores
    if isinstance(scores, AmountScores):
        show = partial(run.data.show_amount, digits=_ERROR_DIGITS)
        return tr("RMSE {rmse}, and {guessed} for always guessing the mean. R² {r2}.").format(
            rmse=show(scores.rmse), guessed=show(scores.baseline_rmse), r2=_ratio(scores.r2)
        )
    balance = tr("Balanced error {rate}. F1 {f1}.").format(
        rate=percent(scores.balanced_rate), f1=_ratio(result.f1)
    )
    return sentences(
        balance, tr("AUC {auc}.").format(auc=_ratio(result.roc.auc)) if result.roc else ""
    )


def details(run: TestRun, decimals: int | None = None) -> list[str]:
    """The exact figures, and how far to trust them. `decimals` are the error rate's."""
    result, scores, data = run.result, run.result.scores, run.data
    if isinstance(scores, AmountScores):
        lines = _amount_figures(scores, data)
    else:
        lines = _class_figures(result, scores, data, decimals)
    lines.append(key_figures(run))
    if other := run.other:
        lines.append(_method_error(run, other))
    if len(data.examples) < Split().folds:
        lines.append(tr("With so few rows, a test says little."))
    if data.group_name and result.split.kind is not SplitKind.TEST:
        text = tr("Rows with the same {column} stay together, so every tested {column} is new.")
        lines.append(text.format(column=data.group_name))
    if scores.twins == scores.tested:
        lines.append(tr("Every tested row has an exact twin in training."))
    mild = (test for test in run.stricter_tests if not test.clearly_worse)
    return [*lines, *(_stricter_sentence(run, test) for test in mild)]


def errors_sentence(errors: int, tested: int, decimals: int | None = None) -> str:
    rate = errors / tested
    if decimals is None:
        decimals = 2 if 0 < rate < 0.02 else 1
    return counted(
        errors,
        tr("{n} error in {tested} ({rate})"),
        tr("{n} errors in {tested} ({rate})"),
        tested=number(tested),
        rate=percent(rate, decimals),
    )


def class_score_rows(result: Evaluation, data: Dataset) -> list[list[str]]:
    """A header, then each class's number of cases, precision and recall."""
    scores = result.scores
    assert isinstance(scores, Scores)
    rows = [[tr("Class"), tr("Cases"), tr("Precision"), tr("Recall")]]
    for label, cases, *shares in zip(
        result.classes, scores.class_cases.tolist(), scores.precision, scores.recall, strict=True
    ):
        shown = [tr("undefined") if math.isnan(share) else percent(share) for share in shares]
        rows.append([data.friendly(label), number(cases), *shown])
    return rows


def effect_text(effects: ColumnEffects, column: int, data: Dataset) -> str:
    """What it costs to scramble a column."""
    if not effects.clear[column]:
        return tr("no clear effect")
    if data.is_amount:
        return tr("RMSE +{amount}").format(amount=data.show_amount(effects.effects[column], 2))
    return tr("+{n} errors in 100").format(n=measure(100 * effects.effects[column], 2))


def _in_100(error_rate: float, main: Scores) -> str:
    """How often in 100 it is right, with the decimals that the main result calls for."""
    decimals = int(main.interval[1] - main.interval[0] < 0.01)
    if 0 < main.rate < 0.01:
        decimals = -math.floor(math.log10(100 * main.rate))
    return number(100 * (1 - error_rate), f".{decimals}f")


def _missed_class(scores: Scores) -> int | None:
    rare = scores.rare
    if rare is None or scores.class_cases[rare] < _FEWEST_RARE_CASES:
        return None
    return rare if 1 - scores.recall[rare] > scores.rate + _MISSED_MORE else None


def _error_text(data: Dataset, scores: Scores | AmountScores) -> str:
    if isinstance(scores, AmountScores):
        return tr("RMSE {amount}").format(amount=data.show_amount(scores.rmse, _ERROR_DIGITS))
    return tr("{rate} errors").format(rate=percent(scores.rate, 2 if 0 < scores.rate < 0.02 else 1))


def _stricter_sentence(run: TestRun, test: StricterTest) -> str:
    data, usual, strict = run.data, run.result.scores, test.scores
    names = [data.features[c].name for c in test.columns] if isinstance(data, TableData) else []
    text = {
        Stricter.BLOCKS: tr("{usual} on rows among these; {strict} on a new stretch of the file."),
        Stricter.WITHOUT: tr(
            "{usual} with {column}, which alone gives the answer; {strict} without."
        ),
        Stricter.NO_TWINS: tr(
            "{usual} on all rows; {strict} on the {n} with no exact twin in training."
        ),
    }[test.kind].format(
        usual=_error_text(data, usual),
        strict=_error_text(data, strict),
        column=", ".join(names),
        n=number(strict.tested),
    )
    return _sampled(text, test.result)


def _other_name(other: Evaluation) -> str:
    metric = other.settings.metric
    return metric_name(metric) if metric.for_images else tr("Textbook kNN")


def _method_error(run: TestRun, other: Evaluation) -> str:
    method, scores = _other_name(other), other.scores
    error = _error_text(run.data, scores)
    if isinstance(scores, Scores):
        error = errors_sentence(scores.errors, scores.tested)
    return _sampled(tr("{method}: {error}.").format(method=method, error=error), other)


def _sampled(text: str, result: Evaluation | None) -> str:
    if result is None or not result.is_sample:
        return text
    return tr("{text} (From a sample of {n} cases.)").format(text=text, n=number(len(result.rows)))


def _amount_figures(scores: AmountScores, data: Dataset) -> list[str]:
    show = partial(data.show_amount, digits=_ERROR_DIGITS)
    low, high = map(show, scores.interval)
    return [
        tr("RMSE {rmse} in {n} cases (95% interval: {low} to {high}).").format(
            rmse=show(scores.rmse), n=number(scores.tested), low=low, high=high
        ),
        tr(
            "Half of the answers are off by less than {typical}, and the mean miss is {mae}."
        ).format(typical=show(scores.typical), mae=show(scores.mae)),
    ]


def _class_figures(
    result: Evaluation, scores: Scores, data: Dataset, decimals: int | None
) -> list[str]:
    low, high = (percent(edge, 2 if scores.interval[1] < 0.03 else 1) for edge in scores.interval)
    return [
        errors_sentence(scores.errors, scores.tested, decimals),
        tr("95% interval: {low} to {high}.").format(low=low, high=high),
        tr("Always guessing “{label}”: {rate} errors.").format(
            label=data.friendly(result.classes[scores.commonest]),
            rate=percent(scores.baseline_rate),
        ),
    ]


def _ratio(value: float | None) -> str:
    return tr("undefined") if value is None or np.isnan(value) else number(value, ".3f")
