"""Lists new texts in the Chinese .ts file, and compiles it.

Run it after changing a text, translate what is unfinished in the file, and run it again.
"""

import subprocess
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CATALOGUE = ROOT / "resources" / "translations" / "zh_CN.ts"


def list_texts(catalogue: Path) -> None:
    options = "-extensions", "py", "-no-obsolete", "-locations", "none", "-silent"
    options += "-tr-function-alias", "tr+=Message"
    _run("lupdate", *options, ROOT / "knn_desktop", "-target-language", "zh_CN", "-ts", catalogue)


def _run(tool: str, *arguments: str | Path) -> None:
    subprocess.run([Path(sysconfig.get_path("scripts"), f"pyside6-{tool}"), *arguments], check=True)


if __name__ == "__main__":
    list_texts(CATALOGUE)
    _run("lrelease", "-nounfinished", CATALOGUE)
