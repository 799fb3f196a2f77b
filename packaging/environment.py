"""Makes .venv for ./run and run.cmd, and installs the pinned packages when they have changed."""

import compileall
import subprocess
import sys
import venv
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / ".venv"
PROGRAMS = FOLDER / ("Scripts" if sys.platform == "win32" else "bin")


def main() -> None:
    extra = "[test]" if sys.argv[1:2] == ["test"] else ""
    pins = ROOT / "constraints.txt"
    wanted = zlib.crc32(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes() + pins.read_bytes())
    record = FOLDER / f"installed{extra}"
    if record.exists() and record.read_text() == str(wanted):
        return
    if not any(PROGRAMS.glob("pip*")):
        if sys.version_info < (3, 11):  # noqa: UP036
            sys.exit("Python 3.11 or newer is needed.")
        venv.create(FOLDER, symlinks=sys.platform != "win32", with_pip=True)
    print(f"Installing kNN Desktop into {FOLDER} ...", file=sys.stderr)
    pip = [PROGRAMS / "python", "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-c", pins, "-e", f"{ROOT}{extra}"], stdout=sys.stderr):
        sys.exit(1)
    compileall.compile_dir(ROOT / "knn_desktop", quiet=1)
    record.write_text(str(wanted))


if __name__ == "__main__":
    main()
