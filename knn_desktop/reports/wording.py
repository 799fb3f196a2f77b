"""Results in words, the same in the window, on the command line and in reports."""

import math

from knn_desktop.core.classifier import Answer
from knn_desktop.core.evaluation import Evaluation
from knn_desktop.core.scores import Scores
from knn_desktop.core.settings import Metric, Scale, Split, SplitKind, Weights
from knn_desktop.messages import counted, measure, number, percent, tr
from knn_desktop.workspace.dataset import Dataset


def metric_name(metric: Metric) -> str:
    return {
        Metric.EUCLIDEAN: tr("Euclidean"),
        Metric.MANHATTAN: tr("Manhattan"),
        Metric.PIXELS: tr("Pixels (the book’s)"),
        Metric.SHAPE: tr("Shape"),
    }[metric]


def scale_name(scale: Scale) -> str:
    return {Scale.MINMAX: tr("Min-max"), Scale.ZSCORE: tr("Z-score"), Scale.NONE: tr("None")}[scale]


def weights_name(weights: Weights) -> str:
    return tr("Equal") if weights is Weights.UNIFORM else tr("By distance")


def settings_rows(result: Evaluation) -> list[tuple[str, str]]:
    settings, ks = result.settings, [one.k for one in result.rounds]
    chosen = "–".join(map(number, sorted({min(ks), max(ks)})))
    if settings.k is None:
        chosen = tr("{k} (automatic)").format(k=chosen)
    rows = [("k", chosen), (tr("Distance"), metric_name(settings.metric))]
    if not settings.metric.for_images:
        rows.append((tr("Scaling"), scale_name(settings.scale)))
    return [*rows, (tr("Votes"), weights_name(settings.weights))]


def split_sentence(split: Split, test_name: str = "") -> str:
    return {
        SplitKind.FOLDS: tr("{folds} folds"),
        SplitKind.HOLDOUT: tr("a random {share} against the rest"),
        SplitKind.FIRST: tr("the first {share} against the rest"),
        SplitKind.LEAVE_ONE_OUT: tr("each row against all the others"),
        SplitKind.TEST: "{name}",
    }[split.kind].format(
        folds=number(split.folds), share=f"{measure(100 * split.fraction)}%", name=test_name
    )


def vote_sentence(answer: Answer, weights: Weights) -> str:
    if answer.taught:
        return tr("You taught this very drawing, so that decides.")
    if weights is Weights.DISTANCE:
        text = tr("{share} of the vote, weighted by distance")
        return text.format(share=percent(answer.shares[answer.winner], 0))
    votes, k = measure(answer.votes[answer.winner], 3), round(answer.votes.sum())
    if answer.voters > k:
        text = tr("{share} of the vote: {voters} neighbours vote, as some are equally near")
        return text.format(
            share=percent(answer.shares[answer.winner], 0), voters=number(answer.voters)
        )
    return counted(
        k, tr("The nearest neighbour decides"), tr("{votes} of {n} neighbours"), votes=votes
    )


def more_voters_sentence(answer: Answer, listed: int) -> str:
    more = answer.voters - listed
    return tr("and {n} more").format(n=number(more)) if more > 0 else ""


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


def score_sentences(result: Evaluation, data: Dataset) -> list[str]:
    """How far to trust the error rate."""
    scores = result.scores
    decimals = 2 if scores.interval[1] < 0.03 else 1
    low, high = (percent(edge, decimals) for edge in scores.interval)
    sentences = [
        tr("95% interval: {low} to {high}.").format(low=low, high=high),
        tr("Always guessing “{label}”: {rate} errors.").format(
            label=data.friendly(result.classes[scores.commonest]),
            rate=percent(scores.baseline_rate),
        ),
    ]
    if len(data.examples) < Split().folds:
        sentences.append(tr("With so few rows, a test says little."))
    elif scores.interval[1] >= scores.baseline_rate and scores.errors:
        sentences.append(tr("The model is not clearly better than that. Are the columns right?"))
    return [*sentences, _twins_sentence(scores)] if scores.twins else sentences


def _twins_sentence(scores: Scores) -> str:
    if scores.twins == scores.tested:
        return tr("Every tested row has an exact twin in training.")
    return counted(
        scores.twins,
        tr("{n} tested row has an exact twin in training; without it: {errors}."),
        tr("{n} tested rows have an exact twin in training; without them: {errors}."),
        errors=errors_sentence(scores.errors_without_twins, scores.tested - scores.twins),
    )


def class_score_rows(result: Evaluation, data: Dataset) -> list[list[str]]:
    """A header, then each class's number of cases, precision and recall."""
    scores = result.scores
    rows = [[tr("Class"), tr("Cases"), tr("Precision"), tr("Recall")]]
    for label, cases, *shares in zip(
        result.classes, scores.class_cases.tolist(), scores.precision, scores.recall, strict=True
    ):
        shown = [tr("undefined") if math.isnan(share) else percent(share) for share in shares]
        rows.append([data.friendly(label), number(cases), *shown])
    return rows
