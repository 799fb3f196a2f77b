import csv
import io
import random
import subprocess
import sys

import numpy as np
import pytest

from knn_desktop.core.progress import Cancelled
from knn_desktop.readers import limits
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.tables.features import ReadOptions
from knn_desktop.readers.tables.formats import delimited, text
from knn_desktop.readers.tables.reading import read_pasted, read_table

NAMES = ["miles", "games", "ice", "liking"]
HEADER = ",".join(NAMES) + "\n"


def lines(rows, separator=",", end="\n", cell=str):
    return "".join(separator.join(map(cell, row)) + end for row in rows)


def comma(cell):
    return str(cell).replace(".", ",")


def grouped(marks):
    swap = str.maketrans(",.", marks)
    return lambda cell: cell if isinstance(cell, str) else f"{cell:,}".translate(swap)


def totals(rows):
    return [round(sum(row[column] for row in rows), 4) for column in range(3)]


def bracketed(cell):
    return f"({-cell})" if isinstance(cell, float) and cell < 0 else str(cell)


# Each takes the rows, with or without a header.
SPELLINGS = {
    "clean": lines,
    "semicolons": lambda rows: lines(rows, ";"),
    "tabs": lambda rows: lines(rows, "\t"),
    "spaces": lambda rows: lines(rows, " "),
    "bars": lambda rows: lines(rows, "|"),
    "full-width commas": lambda rows: lines(rows, "，"),
    "aligned": lambda rows: lines(rows, "", cell=lambda cell: f"{cell:>12}"),
    "aligned by tabs": lambda rows: lines(rows[:9], "\t") + lines(rows[9:], "\t\t"),
    "space after comma": lambda rows: lines(rows, ", "),
    "quoted": lambda rows: lines(rows, cell='"{}"'.format),
    "quoted after space": lambda rows: lines(rows, ", ", cell='"{}"'.format),
    "windows": lambda rows: lines(rows, end="\r\n"),
    "old mac": lambda rows: lines(rows, end="\r"),
    "doubled line ends": lambda rows: lines(rows, end="\r\r\n"),
    "trailing separator": lambda rows: lines(rows, end=",\n"),
    "offset": lambda rows: ",,,,\n" + lines([["", *row] for row in rows]),
    "bom": lambda rows: "\ufeff" + lines(rows),
    "utf-16": lambda rows: lines(rows, "\t").encode("utf-16"),
    "decimal comma": lambda rows: lines(rows, ";", cell=comma),
    "decimal comma and tabs": lambda rows: lines(rows, "\t", cell=comma),
    "decimal comma and spaces": lambda rows: lines(rows, " ", cell=comma),
    "decimal comma in quotes": lambda rows: lines(rows, cell=lambda cell: f'"{comma(cell)}"'),
    "thousands commas": lambda rows: lines(rows, "\t", cell=grouped(",.")),
    "thousands points": lambda rows: lines(rows, ";", cell=grouped(".,")),
    "thousands spaces": lambda rows: lines(rows, ";", cell=grouped("\u202f,")),
    "minus sign": lambda rows: lines(rows).replace("-", "−"),
    "brackets": lambda rows: lines(rows, cell=bracketed),
    "separator line": lambda rows: "sep=;\n" + lines(rows, ";"),
    "title": lambda rows: "My survey, spring\n\n" + lines(rows),
    "padded title": lambda rows: "My survey,,,\n,,,\n" + lines(rows),
    "title and spaces": lambda rows: "The survey that we ran in spring\n" + lines(rows, " "),
    "details": lambda rows: "Source:,lab\nRows:,40\n\n" + lines(rows),
    "comments": lambda rows: "# a, b\n" + lines(rows[:9]) + "# more\n" + lines(rows[9:]),
    "blank rows": lambda rows: lines(rows[:9]) + "\n  \n,,,\n" + lines(rows[9:]) + "\n\n",
    "fence": lambda rows: "```csv\n" + lines(rows) + "```\n",
    "footer": lambda rows: lines(rows) + "\nSource: the lab\n",
    "total": lambda rows: lines(rows) + "Total,1,2,\n",
    "average": lambda rows: lines(rows) + "Average,1,2,\n",
    "unnamed total": lambda rows: lines([*rows, [*totals(rows[-40:]), ""]]),
}
HEADERS = {
    "units": lambda rows: HEADER + "km,%,l,\n" + lines(rows),
    "dashes": lambda rows: HEADER + "-,-,-,-\n" + lines(rows),
    "groups": lambda rows: "Travel,Leisure,Leisure,\n" + HEADER + lines(rows),
    "repeated": lambda rows: HEADER + lines(rows[:9]) + HEADER + lines(rows[9:]),
    "commented": lambda rows: "# " + HEADER + lines(rows),
    "index": lambda rows: "," + HEADER + lines([[n, *row] for n, row in enumerate(rows)]),
    "R": lambda rows: HEADER + lines([[f'"{n}"', *row] for n, row in enumerate(rows, 1)]),
    "signs": lambda rows: HEADER + "".join("${},{}°,{} l,{}\n".format(*row) for row in rows),
    "markdown": lambda rows: lines([["", *r, ""] for r in [NAMES, ["---"] * 4, *rows]], " | "),
}


def assert_holds(table_set, rows):
    assert table_set.values.tolist() == [row[:3] for row in rows]
    assert [table_set.classes[label] for label in table_set.labels] == [row[3] for row in rows]
    assert table_set.unlabelled is None


@pytest.mark.parametrize("header", [[NAMES], []])
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_file_as_people_save_it_gives_the_clean_result(load, people, spelling, header):
    table_set = load(SPELLINGS[spelling](header + people))
    assert_holds(table_set, people)
    assert table_set.target.name == ("liking" if header else "Column 4")


@pytest.mark.parametrize("spelling", HEADERS)
def test_the_header_is_found(load, people, spelling):
    table_set = load(HEADERS[spelling](people))
    assert_holds(table_set, people)
    assert [feature.name for feature in table_set.features] == NAMES[:3]


def test_aligned_names_may_hold_spaces():
    table = read_pasted("leaf size  leaf kind\n1.5        red oak\n2.5        ash\n3.5        ash")
    assert (table.names, table.cell(0, 1)) == (("leaf size", "leaf kind"), "red oak")


@pytest.mark.parametrize("seed", range(30))
def test_empty_cells_in_aligned_text_are_those_of_the_csv(people, seed):
    rng = random.Random(seed)
    kinds = {"low": "very low" if seed % 2 else "low"}
    rows = [[*row[:3], kinds.get(row[3], row[3])] for row in people * 6]
    # Some files have their first empty cell only beyond the lines that show the dialect.
    for row in rows[rng.choice([0, 210]) :]:
        if rng.random() < (0.1, 0.3, 0.7)[seed % 3]:
            row[rng.randrange(4)] = ""
    layout = "  ".join(f"{{:{rng.choice('<>')}9}}" for _ in NAMES)
    aligned = "".join(layout.format(*row).rstrip() + "\n" for row in [NAMES, *rows])
    table = read_pasted("Our spring survey\n" * (seed % 5 == 0) + aligned)
    assert table.names == tuple(NAMES)
    assert list(table.text_rows()) == list(read_pasted(HEADER + lines(rows)).text_rows())


@pytest.mark.parametrize("side", "<>")
def test_the_second_word_of_a_value_is_not_a_column_with_gaps(people, side):
    kinds = {"low": "red oak", "mid": "red elm", "high": "ash"}
    rows = [[*map(str, row[:3]), kinds[row[3]]] for row in people]
    table = read_pasted(lines([["a", "b", "c", "y"], *rows], "  ", cell=f"{{:{side}9}}".format))
    assert [list(row) for row in table.text_rows()] == rows


def test_a_short_line_is_not_guessed_at_where_nothing_is_lined_up():
    table = read_pasted("1.5 2.5 A\n3.5 4.5 B\n" * 20 + "5.5 B\n6.5 7.5 A\n")
    assert (table.rows, table.notes[0].details) == (41, ("Line 41: 5.5, B",))


def test_skipped_lines_are_listed(people):
    (note,) = read_pasted("Survey\n" + HEADER + lines(people) + "Total,1,2,\n").notes
    assert note.text.startswith("2 lines")
    assert note.details == ("Line 1: Survey", "Line 43: Total, 1, 2")


@pytest.mark.parametrize(
    ("content", "header", "rows"),
    [
        ("1,Z\n3,A\n", False, 2),
        ("1,2,A\n3,4,B\n" * 30, False, 60),
        ("a,b,y\n" + "1,2,A\n3,4,B\n" * 30, True, 60),
        ("x,y\n1,x\n2,y\n3,x\n", True, 3),
        ("5.1,3.5,rare\n4.9,3.0,b\n4.7,3.2,b\n", False, 3),
        ("12..5,a\n2,a\n3,b\n", False, 3),
        ("?,?,7,a\n1,2,3,a\n4,5,6,b\n", False, 3),
        ("red,big,yes\nred,small,no\nblue,big,yes\nblue,small,no\n", False, 4),
        ("red,big,yes\n" * 5 + "blue,small,no\n" * 5, False, 10),
        ("colour,size,ripe\nred,big,yes\nred,small,no\nblue,big,yes\n", True, 3),
        ("c,d,c\nd,c,d\nc,c,i\nd,d,c\nc,d,d\n", False, 5),
        ("0,1,2,target\n" + "".join(f"{n}.5,0.{n},1.{n},{n % 2}\n" for n in range(9)), True, 9),
        ("2019,2020,kind\n" + "".join(f"{n},{n + 3},{'ab'[n % 2]}\n" for n in range(9)), True, 9),
        ("1,1,A\n1,1,A\n1,1,B\n2,2,B\n5,5,A\n", False, 5),
        ("a,b,y\n1,2,A\n3,4,B\n,,C\n", True, 3),
        ("Dating data\n15 2 A\n25 3 B\n45 1 A\n", False, 3),
        ("y,a,b\n" + "A,1,2\nB,3,4\n" * 2 + "Second batch\nA,5,7\nB\nB,1,1\n", True, 7),
        ("1,a\n2,good\n3,good\n4,average\n", False, 4),
    ],
)
def test_no_row_is_lost_to_a_header_or_footer(content, header, rows):
    table = read_pasted(content)
    assert (table.how.header, table.rows) == (header, rows)


def test_a_blank_line_is_skipped_and_an_empty_cell_shifts_nothing(load):
    for separator in ",\t":
        table_set = load("a,b,y\n1,2,A\n\n,4,B\n5,6,A\n".replace(",", separator))
        np.testing.assert_equal(table_set.values, [[1, 2], [np.nan, 4], [5, 6]])
        assert table_set.notes[0].details == ("Row 2 (line 4), a: “”",)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("gbk", ("身高", "类别")), ("utf-16", ("身高", "größe")), ("cp1252", ("Größe", "Käse €"))],
)
def test_encodings(save, encoding, names):
    path = save(f"{names[0]},{names[1]}\n1,a\n2,b\n".encode(encoding))
    assert read_table(path).names == names


def test_an_accent_far_down_sets_the_encoding(save):
    table = read_table(save("x,y\n" + "1,tea\n" * 60_000 + "2,café\n"))
    assert table.cell(60_000, 1) == "café"


def test_every_guess_can_be_overridden(save):
    path = save("1.234:д\n2.000:ж\n3.000:ж\n".encode("koi8-r"))
    options = ReadOptions(encoding="koi8-r", separator=":", decimal=",", header=True)
    table = read_table(path, options)
    assert (table.how, table.names) == (options, ("1.234", "д"))
    assert table.columns[0].numbers().tolist() == [2000, 3000]
    assert read_pasted("a,b\n1,2\n3,4\n", ReadOptions(header=False)).rows == 3


def test_decimal_commas(load):
    assert load("t;y\n28,7;A\n29,08;B\n").values.ravel().tolist() == [28.7, 29.08]


def test_a_number_that_reads_two_ways_is_noted(load):
    table_set = load("t\ty\n1,234\tA\n2,500\tB\n")
    assert table_set.values.ravel().tolist() == [1234, 2500]
    assert "1,234" in table_set.notes[0].text


def test_ragged_rows_are_counted(people):
    table = read_pasted(HEADER + lines(people[:9]) + "1,2\n1,2,5,3,low\n" + lines(people[9:]))
    assert table.rows == 41
    assert [note.details for note in table.notes] == [("Line 11",), ("Line 12: 1, 2, 5, 3, low",)]


def test_names_are_made_unique():
    assert read_pasted("a,a,,b\n1,2,3,4\n").names == ("a", "a (2)", "Column 3", "b")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no rows"),
        ("\n ,,\n", "no rows"),
        ("a,b,y\n", "no rows"),
        (random.Random(0).randbytes(5000), "not a table"),
        ("[[1, 2], [3, 4]]", "not a list of records"),
        ('a,y\n1,A\n2,"B\n3,A\n4,B\n', "line 3: a quotation mark"),
        ('a,y\n1,A\n2,"B\n', "line 3: a quotation mark"),
        ("a,b,y\n" + "1,5,2,5,A\n3,1,4,2,B\n" * 3, "3 names, but the rows have 5"),
        ("a,b,y\n" + "1,2,A\n3,4,B\n1,5,2,A\n" * 4, "line 4: this row has 4 cells"),
    ],
)
def test_bad_files_are_refused_with_the_cause(save, content, cause):
    with pytest.raises(DataError, match=rf"table\.csv.*{cause}"):
        read_table(save(content))


@pytest.mark.parametrize(
    "option",
    [{"encoding": "nonesuch"}, {"encoding": "ascii"}, {"separator": "ab"}, {"decimal": ";"}],
)
def test_bad_options_are_refused(save, option):
    with pytest.raises(DataError):
        read_table(save("é,y\n1,A\n"), ReadOptions(**option))


def test_a_folder_and_a_missing_file_are_refused(tmp_path):
    for path in tmp_path, tmp_path / "gone.csv":
        with pytest.raises(DataError, match=path.name):
            read_table(path)


@pytest.mark.parametrize("seed", range(12))
def test_cells_and_lines_equal_those_of_the_csv_module(save, monkeypatch, seed):
    """Small blocks make cuts fall everywhere."""
    monkeypatch.setattr(text, "BLOCK_SIZE", 300)
    rng = random.Random(seed)
    words = ["oak", "é", "a b", ""] * 9 + ["a,b", 'say "so"', "two\nlines", "a;\n\nb"]
    rows = [[str(rng.random()), rng.choice(words), str(rng.randrange(9))] for _ in range(300)]
    stream, starts = io.StringIO(), []
    writer = csv.writer(stream, delimiter=",;\t"[seed % 3])
    writer.writerow(["x", "word", "n"])
    for row in rows:
        stream.write("\n" * (rng.random() < 0.03))
        starts.append(stream.getvalue().count("\n") + 1)
        # Some files have rows that end early or in spare separators.
        shape = rng.randrange(9) if seed % 3 == 0 else 0
        row[2] = "" if shape == 1 else row[2]
        writer.writerow({1: row[:2], 2: [*row, ""]}.get(shape, row))
    table = read_table(save(stream.getvalue()))
    assert [list(row) for row in table.text_rows()] == rows
    assert table.lines.tolist() == starts


def test_the_limits_count_rows_and_not_lines(save, monkeypatch):
    for module in limits, text:
        monkeypatch.setattr(module, "MAX_ROWS", 100)
    rows = "x,y\n" + '1,"a\nb"\n\n2,c\n' * 50
    assert read_table(save(rows)).rows == 100
    monkeypatch.delattr(delimited, "parse")
    with pytest.raises(DataError, match="too large"):
        read_table(save(rows + "3,c\n"))


def test_too_many_cells_or_bytes_are_refused(save, monkeypatch):
    path = save("1,2,a\n" * 50)
    for limit in "MAX_CELLS", "MAX_BYTES":
        with monkeypatch.context() as patch:
            patch.setattr(limits, limit, 149)
            with pytest.raises(DataError, match="too large"):
                read_table(path)


def test_progress_rises_and_can_cancel(save, people):
    path, shares = save(lines(people)), []
    read_table(path, progress=shares.append)
    assert shares == pytest.approx(sorted(shares))
    assert shares[-1] == 1

    def cancel(done):
        raise Cancelled

    with pytest.raises(Cancelled):
        read_table(path, progress=cancel)


def test_pyarrow_loads_only_when_a_table_is_read():
    script = """
import sys
from knn_desktop.workspace import opening, queries
assert "pyarrow" not in sys.modules
opening.tables.read_pasted("1,a")
assert "pyarrow" in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
