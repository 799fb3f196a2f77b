"""Tables on which a plain test flatters, and tables on which it does not."""

import pytest

from knn_desktop.core.settings import Split
from knn_desktop.reports import wording
from knn_desktop.workspace.dataset import Source
from knn_desktop.workspace.opening import ColumnChoices, open_table
from knn_desktop.workspace.testing import run_test

CHANCE = pytest.approx(0.5, abs=0.15)


@pytest.fixture
def tested(reference):
    def run(name, **choices):
        data = open_table(Source(str(reference / name)), ColumnChoices(**choices))
        return run_test(data, data.defaults(), Split(folds=5), compare=False)

    return run


def worse(run):
    return {test.kind: test for test in run.stricter_tests if test.clearly_worse}


@pytest.mark.parametrize("name", ["iris.data", "wine.data", "titanic.csv"])
def test_ordinary_tables_get_no_warning(tested, name):
    run = tested(f"tables/{name}")
    assert wording.warnings(run) == []
    assert {test.kind for test in run.stricter_tests} <= {"no-twins"}


def test_a_copy_of_the_target_is_unused(tested):
    assert tested("tables/titanic-seaborn.csv").result.scores.rate == pytest.approx(0.19, abs=0.04)


def test_a_column_that_gives_the_answer_away_is_also_left_out(tested):
    run = tested("tables/Smarket.csv")
    without = worse(run)["without"]
    assert (run.data.features[without.column].name, without.scores.rate) == ("Today", CHANCE)
    assert "with Today" in wording.warnings(run)[0]


@pytest.mark.parametrize("name", ["visits.csv", "repeated-id.csv"])
def test_a_class_that_is_random_by_patient_scores_as_chance(tested, name):
    assert tested(f"faults/{name}").result.scores.rate == CHANCE


def test_a_time_series_is_also_tested_in_blocks(tested):
    run = tested("faults/walk.csv")
    assert worse(run)["blocks"].scores.rate == CHANCE
    assert "on a new stretch of the file" in wording.warnings(run)[0]


def test_repeated_rows_put_both_figures_in_the_headline(tested):
    run = tested("tables/winequality-red.csv")
    assert worse(run)["no-twins"].scores.rate > run.result.scores.rate + 0.04
    assert "no exact twin" in wording.warnings(run)[0]


@pytest.mark.parametrize("name", ["typo.csv", "minus-999.csv"])
def test_wild_values_do_no_harm(tested, name):
    assert tested(f"faults/{name}").result.scores.rate < 0.03


def test_a_rare_class_that_is_often_missed_is_in_the_headline(tested):
    assert "of 260" in wording.warnings(tested("tables/mammography.csv"))[0]


def test_a_result_no_better_than_guessing_says_so_beside_the_headline(tested):
    assert (
        "not clearly better"
        in wording.warnings(tested("tables/Smarket.csv", ignore=("Today",)))[-1]
    )
