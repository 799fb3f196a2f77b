"""Lays out what the installer packs, from the folders that `build` has filled."""

import io
import json
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterable, Iterator
from importlib.metadata import distributions
from importlib.resources import files
from pathlib import Path

import pefile
from PIL import Image

HERE = Path(__file__).parent
UNUSED_IN_PYTHON = """
    Lib/test Lib/idlelib Lib/tkinter Lib/turtledemo Lib/ensurepip Lib/venv Lib/lib2to3 Lib/sqlite3
    Lib/msilib Lib/pydoc_data DLLs/_test* DLLs/_ctypes_test* DLLs/_tkinter* DLLs/_sqlite3*
    DLLs/_msi* DLLs/xx*
"""
UNUSED_IN_PACKAGES = """
    bin **/tests **/__pycache__ **/*.lib **/*.dll.a pyqtgraph/examples pyarrow/include pyarrow/src
    pyarrow/_flight* pyarrow/_substrait* pyarrow/_dataset* pyarrow/_azurefs* pyarrow/_gcsfs*
    pyarrow/_s3fs* PIL/_imagingtk*
"""
# Most of Qt is not needed, so this list names what stays. The libraries that these load stay too.
USED_IN_QT = """
    *.py support/*.py *.dll QtCore.pyd QtGui.pyd QtWidgets.pyd QtSvg.pyd QtOpenGL*.pyd QtTest.pyd
    plugins/platforms/qwindows.dll plugins/platforms/qoffscreen.dll plugins/iconengines/*
    plugins/imageformats/qsvg.dll plugins/imageformats/qjpeg.dll plugins/imageformats/qico.dll
    translations/qtbase_zh_CN.qm
"""
# Qt's wheels name their licence but do not hold its text.
QT_LICENCES = [Path("/usr/share/common-licenses", name) for name in ("LGPL-3", "GPL-3")]
QT_NOTICE = """Qt and Qt for Python are used unchanged, under the LGPL, version 3. You may replace
their files in knn-runtime/Lib/site-packages. Their source, with the notices of the code that they
include, is at https://download.qt.io/official_releases/
"""


def matching(folder: Path, patterns: str) -> list[Path]:
    return [path for pattern in patterns.split() for path in folder.glob(pattern)]


def remove(paths: Iterable[Path]) -> None:
    for path in paths:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def imported_libraries(binary: Path) -> set[str]:
    with pefile.PE(binary, fast_load=True) as image:
        imports = pefile.DIRECTORY_ENTRY["IMAGE_DIRECTORY_ENTRY_IMPORT"]
        image.parse_data_directories([imports], import_dllnames_only=True)
        return {each.dll.decode().lower() for each in getattr(image, "DIRECTORY_ENTRY_IMPORT", ())}


def remove_unloaded(runtime: Path, libraries: list[Path]) -> None:
    """Remove those of `libraries` that no other binary loads, directly or through one of them."""
    unloaded = set(libraries)
    waiting = set(matching(runtime, "**/*.exe **/*.pyd **/*.dll")) - unloaded
    while waiting:
        names = imported_libraries(waiting.pop())
        waiting |= {each for each in unloaded if each.name.lower() in names}
        unloaded -= waiting
    remove(unloaded)


def lay_out_runtime(work: Path, runtime: Path) -> None:
    python, packages = work / "python", runtime / "Lib/site-packages"
    for folder in "Lib", "DLLs":
        shutil.copytree(python / folder, runtime / folder)
    for binary in matching(python, "Library/bin/*.dll *.dll python*.exe"):
        # The universal C runtime is part of Windows 10.
        if not binary.name.startswith(("api-ms-", "ucrtbase")):
            shutil.copy(binary, runtime)
    for folder in "wheels", "program":
        shutil.copytree(work / folder, packages, dirs_exist_ok=True)
    remove(matching(runtime, UNUSED_IN_PYTHON + " **/__pycache__"))
    remove(matching(packages, UNUSED_IN_PACKAGES))
    # It would tell users the path of the checkout that this was built from.
    remove(packages.glob("*.dist-info/direct_url.json"))
    # Only one copy of each C++ runtime library gets loaded, and it must be Python's, the newest.
    remove(copy for each in runtime.glob("*140*.dll") for copy in packages.glob(f"*/{each.name}"))
    qt = packages / "PySide6"
    remove({path for path in qt.rglob("*") if path.is_file()} - set(matching(qt, USED_IN_QT)))
    remove_unloaded(
        runtime, matching(runtime, "*.dll") + matching(packages, "PySide6/*.dll pyarrow/*.dll")
    )
    for folder in sorted(runtime.rglob("*"), reverse=True):
        if folder.is_dir() and not any(folder.iterdir()):
            folder.rmdir()


def launcher() -> bytes:
    """knn-desktop.exe, made as pip makes one, but with a relative path to Python."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as script:
        start = "from knn_desktop.__main__ import main\nraise SystemExit(main())\n"
        script.writestr(zipfile.ZipInfo("__main__.py"), start)
    interpreter = b"#!<launcher_dir>\\..\\knn-runtime\\python.exe -I\r\n"
    return files("distlib").joinpath("t64.exe").read_bytes() + interpreter + archive.getvalue()


def draw_icon(drawing: Path, icon: Path) -> None:
    picture = subprocess.check_output(["rsvg-convert", "--width=256", drawing])
    Image.open(io.BytesIO(picture)).save(icon)


def licence_files(work: Path) -> Iterator[tuple[str, list[Path]]]:
    pinned = (HERE / "python.txt").read_text().splitlines()
    for record in sorted((work / "python/conda-meta").glob("*.json")):
        package = json.loads(record.read_text())
        if f"{package['name']}={package['version']}" in pinned:
            texts = Path(package["extracted_package_dir"], "info/licenses").iterdir()
            yield record.stem, [each for each in texts if each.suffix not in (".RTF", ".DOCX")]
    wheels = [*distributions(path=[str(work / "wheels")]), *distributions(name="distlib")]
    for wheel in sorted(wheels, key=lambda wheel: wheel.name.lower()):
        texts = [
            Path(str(file.locate()))
            for file in wheel.files or ()
            if any(word in str(file).lower() for word in ("licen", "copying", "notice"))
        ]
        is_qt = wheel.name.startswith(("PySide6", "shiboken6"))
        yield f"{wheel.name}-{wheel.version}", QT_LICENCES if is_qt else texts


def write_licences(work: Path, path: Path) -> None:
    parts = ["The libraries that come with kNN Desktop, and their licences.\n", QT_NOTICE]
    for name, texts in licence_files(work):
        if not texts:
            sys.exit(f"{name} has no licence text.")
        parts.append(f"{'=' * 80}\n{name}\n{'=' * 80}")
        parts += (text.read_text("utf-8", "replace") for text in sorted(texts))
    parts.append((work / "program/knn_desktop/data/README.md").read_text("utf-8"))
    path.write_text("\n".join(parts), "utf-8", newline="\r\n")


def main() -> None:
    work = Path(sys.argv[1])
    stage = work / "stage"
    runtime = stage / "knn-runtime"
    lay_out_runtime(work, runtime)
    shutil.copy(HERE / "user_path.py", runtime)
    draw_icon(work / "program/knn_desktop/resources/icons/app.svg", runtime / "knn-desktop.ico")
    (stage / "bin").mkdir()
    (stage / "bin/knn-desktop.exe").write_bytes(launcher())
    write_licences(work, stage / "Licences.txt")


if __name__ == "__main__":
    main()
