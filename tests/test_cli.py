import csv
import html
import json
import os
import random
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

from knn_desktop import cli
from knn_desktop.readers.images import as_text
from knn_desktop.storage.locations import shipped


@pytest.fixture
def knn(capsys):
    """Runs a command, and gives what it printed: parsed, if it was asked for JSON."""

    def run(*words, status=0):
        try:
            outcome = cli.run(cli.parse([str(word) for word in words]))
        except SystemExit as stop:
            outcome = stop.code
        out, err = capsys.readouterr()
        assert outcome == status, err
        if status:
            assert (out, err.count("\n")) == ("", 1)
            return err
        return json.loads(out) if "--json" in words else out

    return run


@pytest.fixture
def book(knn, reference):
    knn("data", "add", reference / "book")


def mistakes(report):
    return {c["id"]: c["predicted"] for c in report["cases"] if c["real"] != c["predicted"]}


def write(folder, text, name="table.csv"):
    path = folder / name
    path.write_text(text, "utf-8")
    return path


def read(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def test_four_points(knn):
    (answer,) = knn("predict", "four-points", "--values", "0,0", "--json")
    assert (answer["label"], answer["tie"]) == ("B", False)
    assert answer["votes"] == pytest.approx({"A": 1 / 3, "B": 2 / 3})
    assert [neighbour["id"] for neighbour in answer["neighbours"]] == [3, 4, 2]
    assert knn("predict", "four-points", "--values", "-1,-1").startswith("B\n  2 of 3")


@pytest.mark.usefixtures("book")
def test_the_books_dating_results(knn):
    report = knn("evaluate", "book-dating", "--first", "0.1", "--json")
    assert (report["tested"], report["errors"], report["k"]) == (100, 5, 3)
    assert list(mistakes(report)) == [23, 75, 84, 92, 100]
    assert "24 errors in 100" in knn("evaluate", "book-dating", "--first", "0.1", "--scale", "none")
    text = knn("predict", "book-dating", "--values", "23333,65,5")
    assert text.startswith("in large doses (class 3)")
    assert [line.split()[0] for line in text.splitlines() if "out of range" in line] == [
        "games",
        "ice_cream",
    ]


BOOK_MISTAKES = {
    "1_86": "7",
    "3_11": "9",
    "5_42": "3",
    "5_43": "6",
    "8_11": "6",
    "8_23": "3",
    "8_36": "1",
    "8_45": "1",
    "9_14": "1",
    "9_60": "7",
}


@pytest.mark.usefixtures("book")
@pytest.mark.parametrize("shuffled", [False, True])
def test_the_books_digit_results_in_any_order_of_files(knn, reference, tmp_path, shuffled):
    source = "book-digits"
    if shuffled:
        shutil.unpack_archive(reference / "book" / "digits.zip", tmp_path)
        source = tmp_path / "trainingDigits"
        files = sorted(source.iterdir())
        random.Random(0).shuffle(files)
        for n, file in enumerate(files):
            file.rename(source / f"{file.name[0]}_{10_000 + n}.txt")
    report = knn("evaluate", source, "--test", "book-digits-test", "--metric", "pixels", "--json")
    assert report["tested"] == 946
    assert mistakes(report) == {f"testDigits/{name}.txt": to for name, to in BOOK_MISTAKES.items()}


@pytest.mark.parametrize(
    ("name", "accuracy"),
    [
        ("penguins", 0.98),
        ("wine.data", 0.94),
        ("breast-cancer-wisconsin.data", 0.95),
        ("letter-recognition.data", 0.95),
        ("titanic.csv", 0.78),
    ],
)
def test_accuracy_with_no_options(knn, reference, name, accuracy):
    report = knn("evaluate", name if name == "penguins" else reference / "tables" / name, "--json")
    assert 1 - report["errors"] / report["tested"] >= accuracy


@pytest.mark.parametrize(
    ("words", "metric", "k"),
    [
        ("penguins --k 4", "learned", 4),
        ("penguins --k 4 --scale zscore", "euclidean", 4),
        ("penguins --k 4 --weights distance", "euclidean", 4),
        ("sample-dating", "euclidean", 3),
        ("sample-dating --metric learned --k 9", "learned", 9),
    ],
)
def test_which_method_the_options_mean(knn, words, metric, k):
    report = knn("evaluate", *words.split(), "--folds=2", "--json")
    assert (report["metric"], report["k"]) == (metric, k)
    if metric == "learned":
        assert list(report["importance"]) == report["features"]
        assert sum(report["importance"].values()) == pytest.approx(1)


def test_an_amount_is_tested_predicted_and_exported(knn, tmp_path):
    cases, page = tmp_path / "cases.csv", tmp_path / "report.html"
    report = knn("evaluate", "diabetes-progression", "--json", "--output", cases, "--report", page)
    assert (report["task"], report["errors"], report["confusion"]) == ("amount", None, None)
    misses = np.array([case["predicted"] - case["real"] for case in report["cases"]])
    assert report["rmse"] == pytest.approx(np.sqrt(np.mean(misses**2)))
    assert report["rmse"] < 0.8 * report["baseline_rmse"]
    first = read(cases)[0]
    assert (first["real"], first["bmi"]) == ("151", "32.1")
    assert float(first["low"]) < float(first["predicted"]) < float(first["high"])
    assert "progression is typically off by" in page.read_text("utf-8")

    words = "predict", "diabetes-progression", "--values", "59,2,32,101,157,93,38,4,4.9,87"
    (answer,) = knn(*words, "--json")
    assert answer["range"][0] < answer["value"] < answer["range"][1]
    assert (answer["label"], answer["votes"]) == (None, None)
    assert "Likely between" in knn(*words, "--output", cases)
    assert float(read(cases)[0]["answer"]) == pytest.approx(answer["value"])


def test_a_threshold_holds_for_answers_and_exports(knn, tmp_path):
    table = write(
        tmp_path, "id,x,y\n" + "".join(f"p{x},{x / 2},{'AB'[x > 7]}\n" for x in range(12))
    )
    words = table, "--k=4", "--metric=euclidean", "--positive=B", "--output", tmp_path / "out.csv"
    for threshold, label in ((0.25, "B"), (0.3, "A")):
        (answer,) = knn("predict", *words, "--threshold", threshold, "--values=3.2", "--json")
        (row,) = read(tmp_path / "out.csv")
        assert (answer["label"], row["answer"], row["share of B"]) == (label, label, "0.25")
    knn("evaluate", *words, "--threshold=0.25")
    rows = read(tmp_path / "out.csv")
    assert [row["id (in the file)"] for row in rows] == [f"p{x}" for x in range(12)]
    assert all((row["predicted"] == "B") == (float(row["share of B"]) >= 0.25) for row in rows)


def test_a_predicted_date_is_a_date_and_its_error_is_in_days(knn, tmp_path):
    table = write(
        tmp_path, "x,target\n" + "".join(f"{n / 2},2024-03-{n:02}\n" for n in range(1, 20))
    )
    assert knn("predict", table, "--values=5", "--k=1").startswith("2024-03-10")
    assert "off by 1 d" in knn("evaluate", table, "--k=1", "--first=0.06")


def test_an_export_changes_nothing_that_is_printed(knn, tmp_path):
    table = write(tmp_path, "id,x,same,class\n1,1.5,0,a\n2,,0,a\n3,7.5,0,b\n4,8.5,0,b\n")
    printed = knn("evaluate", table)
    assert "same is unused" in printed
    assert knn("evaluate", table, "--output", tmp_path / "cases.csv") == printed


def test_saved_work_repeats_its_test_without_the_file_and_yields_to_options(knn, tmp_path):
    table, saved = shutil.copy(shipped("data/penguins.csv"), tmp_path), tmp_path / "work.knn"
    words = "--ignore=island", "--metric=manhattan", "--k=4", "--folds=3", "--skip-row=2"
    before = knn("evaluate", table, *words, "--save", saved, "--json")
    Path(table).unlink()
    after = knn("evaluate", saved, "--json")
    assert (after["cases"], after["features"]) == (before["cases"], before["features"])
    changed = knn("evaluate", saved, "--k=2", "--use=island", "--json")
    assert (changed["k_by_round"], changed["metric"]) == ([2] * 3, "manhattan")
    assert changed["features"][0] == "island"
    assert knn("predict", saved, "--values=40,18,190,4000,male,2008").startswith("Adelie")
    assert "one of the data files" in knn("evaluate", saved, "--output", saved, status=2)
    knn("evaluate", saved, "--k=4", "--save", saved)
    assert knn("evaluate", saved, "--json")["k"] == 4


@pytest.mark.skipif(os.name == "nt", reason="the command is quoted for another shell")
@pytest.mark.parametrize(
    "words",
    [
        "--label body_mass_g --group year --blocks 3 --skip-row 1",
        "--label sex --positive male --threshold 0.3 --ignore year --holdout 0.3",
        "--label year --task amount --category flipper_length_mm --scale zscore --first 0.2",
    ],
)
def test_a_reports_command_repeats_its_test(knn, tmp_path, words):
    page = tmp_path / "report.html"
    first = knn("evaluate", "penguins", *words.split(), "--report", page, "--json")
    command = html.unescape(page.read_text("utf-8").partition("<pre>")[2].partition("</pre>")[0])
    assert knn(*shlex.split(command)[1:], "--json")["cases"] == first["cases"]


def test_a_picture_is_read_character_by_character_unless_it_is_single(knn, tmp_path):
    picture = Image.new("L", (300, 120), 255)
    pen = ImageDraw.Draw(picture)
    pen.line([(50, 20), (48, 100)], 0, 7)
    pen.ellipse((150, 20, 205, 100), None, 0, 7)
    picture.save(path := tmp_path / "ten.png")
    (answer,) = knn("predict", "sample-digits", path, "--json", "--output", tmp_path / "out.csv")
    assert answer["label"] == read(tmp_path / "out.csv")[0]["answer"] == "10"
    assert [(each["label"], each["box"][0] > 100) for each in answer["characters"]] == [
        ("1", False),
        ("0", True),
    ]
    (single,) = knn("predict", "sample-digits", path, "--json", "--single")
    assert (len(single["characters"]), len(single["neighbours"])) == (1, 5)


def test_a_constant_column_may_be_typed_and_is_noted(knn, tmp_path):
    table = write(tmp_path, "5,1,A\n5,2,B\n5,3,C\n")
    (answer,) = knn("predict", table, "--values", "7,2.9", "--k", "1", "--json")
    assert answer["label"] == "C"
    assert any("Column 1" in note and "constant" in note for note in answer["notes"])
    (answer,) = knn("predict", table, "--values", "7,2.9", "--k", "5", "--json")
    assert answer["tie"]
    assert any("lowered from 5 to 3" in note for note in answer["notes"])


def test_an_export_keeps_formulas_as_text_and_opens_again(knn, tmp_path):
    table = write(tmp_path, "x,y\n1.5,甲\n1.7,甲\n8.5,=1+1\n9.1,=1+1\n")
    rows, saved = write(tmp_path, "x\n1.1\n9.5\n1.2\n9.9\n", "new.csv"), tmp_path / "out.csv"
    knn("predict", table, "--k", "1", rows, "--output", saved)
    cells = list(csv.reader(saved.read_text("utf-8-sig").splitlines()))
    assert [row[1] for row in cells[:3]] == ["answer", "甲", "'=1+1"]
    assert knn("evaluate", saved, "--label", "answer", "--json")["classes"] == ["=1+1", "甲"]
    assert "one of the data files" in knn("predict", table, rows, "--output", table, status=2)
    assert "Save as out.csv" in knn(
        "predict", table, rows, "--output", tmp_path / "out.xlsx", status=2
    )


def test_a_second_file_has_reading_options_of_its_own(knn, tmp_path):
    table = write(tmp_path, "x,z,y\n1.25,2.5,A\n1.5,2.25,A\n9.5,8.5,B\n9.25,8.25,B\n")
    rows = write(tmp_path, "x\tz\n1,250\t2,500\n", "new.tsv")
    for mark, label in ((".", "B"), (",", "A")):
        assert knn("predict", table, rows, "--input-decimal", mark, "--json")[0]["label"] == label


def test_a_result_never_replaces_a_drawing(knn, tmp_path):
    (tmp_path / "set").mkdir()
    for n in range(3):
        path = write(tmp_path / "set", as_text(np.eye(32, k=n, dtype=bool)), f"1_{n}.txt")
    refusal = knn("evaluate", tmp_path / "set", "--metric=pixels", "--output", path, status=2)
    assert "one of the data files" in refusal


@pytest.mark.usefixtures("book")
def test_the_dating_file_with_words_for_classes_is_a_test_set(knn, reference):
    words = reference / "book" / "datingTestSet.txt"
    assert knn("evaluate", "book-dating", "--test", words, "--k=1", "--json")["errors"] == 0


def test_drawings_come_in_name_order_and_a_blank_has_no_class(knn, tmp_path):
    line = np.zeros((32, 32), bool)
    line[4:28, 15:18] = True
    (tmp_path / "in").mkdir()
    for name, cells in (("b.txt", line), ("a.txt", line & False), ("c.txt", line | True)):
        write(tmp_path / "in", as_text(cells), name)
    blank, one, filled = knn("predict", "sample-digits", tmp_path / "in", "--json")
    assert (blank["label"], blank["neighbours"], one["label"], one["notes"]) == (None, [], "1", [])
    assert "none of the examples" in filled["notes"][0]


def test_the_book_is_listed_as_missing_until_it_is_added(knn, reference):
    assert knn("data", "list").count("missing") == 3
    assert "data get" in knn("evaluate", "book-dating", status=2)
    knn("data", "add", reference / "book")
    assert "missing" not in knn("data", "list")


@pytest.mark.parametrize(
    "command",
    [
        "evaluate nowhere.csv",
        "evaluate penguins --k 0",
        "evaluate penguins --folds 1",
        "evaluate penguins --first 1.5",
        "evaluate penguins --holdout nan",
        "evaluate penguins --first 0.1 --folds 3",
        "evaluate penguins --label nothing",
        "evaluate penguins --metric shape",
        "evaluate penguins --encoding klingon",
        "evaluate penguins --encoding base64",
        "evaluate penguins --separator many",
        "evaluate penguins --test sample-digits",
        "evaluate penguins --test four-points",
        "evaluate penguins --output no/such/folder.csv",
        "evaluate penguins --threshold 0.5",
        "evaluate penguins --positive Emperor",
        "evaluate penguins --task amount",
        "evaluate penguins --group nothing",
        "evaluate penguins --blocks 1",
        "evaluate penguins --save work.csv",
        "evaluate diabetes-progression --threshold 0.5",
        "evaluate nowhere.knn",
        "evaluate four-points --threshold 1.5",
        "evaluate sample-digits --metric learned",
        "evaluate four-points --first 0.1",
        "evaluate four-points --output same --report same",
        "evaluate sample-digits --metric euclidean",
        "evaluate sample-digits --label 1",
        "evaluate sample-digits --test penguins",
        "predict four-points",
        "predict four-points --values 1",
        "predict four-points --values 1,x",
        "predict four-points --values 1,inf",
        "predict sample-digits --values 1",
        "data add nowhere",
        "dance",
    ],
)
def test_bad_input_gets_one_line(knn, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert knn(*command.split(), status=2).startswith("knn-desktop")


@pytest.mark.parametrize(
    ("command", "unwanted"),
    [("--help", "numpy"), ("--version", "numpy"), ("evaluate penguins", "PySide6")],
)
def test_commands_import_only_what_they_need(command, unwanted, tmp_path):
    words = [sys.executable, "-X", "importtime", "-m", "knn_desktop", *command.split()]
    done = subprocess.run(words, cwd=tmp_path, capture_output=True, encoding="utf-8", check=True)
    assert "knn_desktop.cli" in done.stderr
    assert unwanted not in done.stderr


def test_a_kill_while_exporting_keeps_the_old_file(tmp_path):
    saved = write(tmp_path, "old", "cases.csv")
    script = (
        "import os; os.fsync = lambda _: os._exit(9); from knn_desktop.__main__ import main; main()"
    )
    words = [sys.executable, "-c", script, "evaluate", "four-points", "--output", saved]
    assert subprocess.run(words, check=False).returncode == 9
    assert saved.read_text() == "old"


def test_a_read_only_install_and_home(tmp_path):
    """Files stand where the folders for caches would go, which stops even root from writing."""
    package = shutil.copytree(
        Path(cli.__file__).parents[1], tmp_path / "knn_desktop", ignore=lambda *_: ["__pycache__"]
    )
    shutil.copytree(shipped("data"), package / "data", dirs_exist_ok=True)
    for module in list(package.rglob("__init__.py")):
        write(module.parent, "", "__pycache__")
    blocked = str(write(tmp_path, "", "blocked") / "inside")
    places = dict.fromkeys(
        ("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR", "KNN_DESKTOP_HOME"), blocked
    )
    before = sorted(tmp_path.rglob("*"))
    words = ["-m", "knn_desktop", "evaluate", "sample-digits-test", "--metric=pixels", "--json"]
    output = subprocess.check_output(
        [sys.executable, *words], cwd=tmp_path, env=os.environ | places
    )
    assert json.loads(output)["tested"] == 1000
    assert sorted(tmp_path.rglob("*")) == before
