"""The program as a process: its streams, signals and wildcards."""

import json
import os
import signal
import subprocess
import sys

import pytest

from knn_desktop import cli
from knn_desktop.cli import commands

PROGRAM = [sys.executable, "-m", "knn_desktop"]
PREDICT = ["predict", "four-points", "--values", "0,0"]
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX devices")


def run_after(preparation, *words, **options):
    script = f"import sys\n{preparation}\nfrom knn_desktop.__main__ import main\nsys.exit(main())"
    return subprocess.run([sys.executable, "-c", script, *words], capture_output=True, **options)


@pytest.mark.parametrize("words", [["--help"], ["data", "list"]])
def test_a_closed_pipe_is_no_error(words):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*PROGRAM, *words], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


def test_it_runs_with_no_console():
    assert run_after("sys.stdout = sys.stderr = None", "data", "list").returncode == 0


@pytest.mark.parametrize("module", ["argparse", "numpy"])
def test_ctrl_c_during_an_import_is_quiet(module):
    hook = f"lambda event, about: (event, *about[:1]) == ('import', '{module}') and interrupt()"
    preparation = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"interrupt = lambda: signal.raise_signal(signal.SIGINT); sys.addaudithook({hook})"
    )
    done = run_after(preparation, *PREDICT)
    assert (done.returncode, done.stdout, done.stderr) == (130, b"", b"")


def test_a_signal_during_an_export_leaves_no_file(tmp_path):
    preparation = (
        "import os, signal; fsync = os.fsync\n"
        "os.fsync = lambda f: signal.raise_signal(signal.SIGTERM) if os.listdir() else fsync(f)"
    )
    (folder := tmp_path / "exports").mkdir()
    done = run_after(preparation, *PREDICT, "--output", "answers.csv", cwd=folder)
    assert (done.returncode, done.stderr) == (128 + signal.SIGTERM, b"")
    assert not list(folder.iterdir())


def test_piped_text_is_utf_8_in_any_code_page(tmp_path):
    preparation = "sys.stderr.reconfigure(encoding='cp1252')"
    assert "男" in run_after(preparation, "evaluate", tmp_path / "男.csv").stderr.decode()


@posix
def test_output_to_the_programs_own_stream_adds_to_a_log(tmp_path):
    log = tmp_path / "log"
    log.write_text("earlier\n")
    with log.open("a") as stream:
        subprocess.run([*PROGRAM, *PREDICT, "--output", "/dev/stdout"], stdout=stream, check=True)
    earlier, header, *rest = log.read_text("utf-8").splitlines()
    assert (earlier, header[0]) == ("earlier", "\N{BYTE ORDER MARK}")
    assert any(line.startswith("Saved") for line in rest)


def test_wildcards_in_inputs(tmp_path, capsys):
    (folder := tmp_path / "new [1]").mkdir()
    (folder / "b.csv").write_text("0,0\n")
    (folder / "a.csv").write_text("1,1\n")
    assert cli.run(cli.parse(["predict", "four-points", str(folder / "*.csv"), "--json"])) == 0
    assert [answer["label"] for answer in json.loads(capsys.readouterr().out)] == ["A", "B"]
    assert cli.run(cli.parse(["predict", "four-points", str(folder / "*.tsv")])) == 2


def test_a_path_alone_opens_the_window(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "work.knn").touch()
    (tmp_path / "data").mkdir()
    assert cli.parse(["work.knn"]) == cli.parse(["open", "work.knn"])
    with pytest.raises(SystemExit):
        cli.parse(["data"])


def test_too_little_memory_gets_one_line(monkeypatch, capsys):
    monkeypatch.setattr(commands, "data", lambda _: bytearray(2**60))
    assert cli.run(cli.parse(["data", "list"])) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "not enough memory" in line
