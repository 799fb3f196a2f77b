import pytest

from tests.readers.tables.second_files import read_rows

TREES = ("Oak", "Ash", "Elm")


def group(tree):
    return [[1.5 + n, 20 - n * n, tree] for n in range(4)]


@pytest.fixture(params=["class first", "class last"])
def classes_of(request, load):
    step = -1 if request.param == "class first" else 1

    def read(rows):
        lines = (",".join(map(str, row[::step])) for row in [["a", "b", "tree"], *rows])
        table_set = load("\n".join(lines), "tree")
        assert table_set.unlabelled is None
        return [table_set.classes[label] for label in table_set.labels]

    return read


@pytest.mark.parametrize(
    ("subtotal", "grand"),
    [
        ("{} Total", "Grand Total"),
        ("{} Average", "Grand Average"),
        ("{} Ergebnis", "Gesamtergebnis"),
        ("Total {}", "Total général"),
        ("{} 汇总", "总计"),
        ("Subtotal", "Grand total"),
        ("Total", "Total"),
    ],
)
def test_subtotals_are_not_classes(classes_of, subtotal, grand):
    rows = [row for tree in TREES for row in [*group(tree), [12, 66, subtotal.format(tree)]]]
    assert classes_of([*rows, [36, 198, grand]]) == [tree for tree in TREES for _ in range(4)]


@pytest.mark.parametrize(
    "names", [("Average", "Std dev", "Min", "Max"), ("Mean", "Q1", "Max", "Skew"), ("Mittelwert",)]
)
def test_closing_statistics_are_not_classes(classes_of, names):
    rows = [row for tree in TREES for row in group(tree)]
    assert classes_of(rows + [[3, 16.5, name] for name in names]) == [row[2] for row in rows]


@pytest.mark.parametrize(
    "names",
    [
        ["Partial"] * 4 + ["Total"] * 4,
        ["Total", "Average", "Min", "Max"] * 3,
        ["Oak"] * 3 + ["Oak Total"] * 3,
        ["Good"] * 6 + ["Average"],
        ["AL", "AK", "NY", "TX", "ND", "SE", "SD"],
    ],
)
def test_classes_with_such_names_stay(classes_of, names):
    assert classes_of([[n + 0.5, n * n, name] for n, name in enumerate(names)]) == names


def test_a_known_class_called_total_may_end_a_second_file(load, save):
    training = load("loss,x,w\nPartial,1,5\nTotal,2,7\nPartial,4,1\nTotal,3,3\n", "loss")
    _, rows = read_rows(training, save("loss,x,w\nPartial,1,2\nTotal,3,4\n", "new.csv"))
    assert rows.real == ["Partial", "Total"]
