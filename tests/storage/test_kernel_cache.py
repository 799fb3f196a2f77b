import os
import subprocess
import sys

import pytest

from knn_desktop.storage.kernel_cache import FOLDER_VARIABLE

KERNEL = """
from helper import STEP
from knn_desktop.core.compiled import kernel

@kernel
def step(number):
    return number + STEP
"""
PROGRAM = """
import pathlib, sys
from knn_desktop.storage.kernel_cache import use_kernel_cache
use_kernel_cache(pathlib.Path(sys.argv[1]))
sys.path.insert(0, sys.argv[1])
"""


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.delenv(FOLDER_VARIABLE)
    folder = tmp_path / "source"
    folder.mkdir()
    (folder / "stepping.py").write_text(KERNEL)
    (folder / "helper.py").write_text("STEP = 1")
    return folder


def run(source, ending="from stepping import step; print(step(1))"):
    """What the program printed, with numba's account of its cache."""
    command = [sys.executable, "-B", "-c", PROGRAM + ending, str(source)]
    environment = os.environ | {"NUMBA_DEBUG_CACHE": "1"}
    done = subprocess.run(command, capture_output=True, text=True, env=environment, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_damage_and_a_changed_helper_both_lead_to_fresh_code(source, home):
    assert run(source).endswith("\n2\n")
    (code,), (index,) = home.rglob("*.nbc"), home.rglob("*.nbi")
    content = bytearray(code.read_bytes())
    content[300] ^= 1
    code.write_bytes(content)
    assert "data saved" in run(source)
    assert "data loaded" in run(source)

    index.write_bytes(b"")
    assert run(source).endswith("\n2\n")
    assert "data saved" in run(source)

    (source / "helper.py").write_text("STEP = 2")
    assert run(source).endswith("\n3\n")


def test_a_failed_write_loses_no_answer(source):
    block = """
import os, shutil, stepping
folder = pathlib.Path(os.environ["NUMBA_CACHE_DIR"])
shutil.rmtree(folder)
folder.touch()
print(stepping.step(1))
"""
    assert run(source, block) == "2\n"


def test_old_versions_are_removed(source, home):
    for age in range(5):
        mark = home / "kernels" / f"source-{age}" / "last-used"
        mark.parent.mkdir(parents=True)
        mark.touch()
        os.utime(mark, (0, 1e9 - 60 * age))
    run(source, "")
    kept = {folder.name for folder in (home / "kernels").iterdir()}
    assert len(kept) == 3
    assert {"source-0", "source-1"} < kept
