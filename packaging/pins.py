"""The pinned packages as another system would get them.

pip's platform options choose the wheels, but pip still reads markers for the system that it runs
on. So the markers are read here.
"""

import json
import subprocess
import sys
import tempfile
import tomllib
from argparse import ArgumentParser
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
PYTHONS = ("3.11", "3.12", "3.13")
# Pure Python, but published without a wheel.
SOURCE_ONLY = {"odfpy"}


@dataclass(frozen=True)
class System:
    sys_platform: str
    platform_system: str
    platform_machine: str
    tags: tuple[str, ...]


def _debian_12(machine: str) -> System:
    versions = ["2014", *(f"_2_{minor}" for minor in range(17, 37))]
    return System("linux", "Linux", machine, tuple(f"manylinux{v}_{machine}" for v in versions))


SYSTEMS = {
    "windows": System("win32", "Windows", "AMD64", ("win_amd64",)),
    "macos-13-intel": System("darwin", "Darwin", "x86_64", ("macosx_13_0_x86_64",)),
    "macos-13-apple": System("darwin", "Darwin", "arm64", ("macosx_13_0_arm64",)),
    "debian-12-intel": _debian_12("x86_64"),
    "debian-12-arm": _debian_12("aarch64"),
}


def _pip(*words: object) -> str:
    command = [sys.executable, "-m", "pip", "-q", "--disable-pip-version-check", *map(str, words)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def _applying(lines: Iterable[str], system: System, python: str) -> dict[str, str]:
    """Each requirement that applies to the system, without its marker, by name."""
    environment = vars(system) | {
        "os_name": "nt" if system.sys_platform == "win32" else "posix",
        "python_version": python,
        "python_full_version": f"{python}.9",
        "extra": "",
    }
    return {
        canonicalize_name(each.name): f"{each.name}{each.specifier}"
        for each in map(Requirement, lines)
        if not each.marker or each.marker.evaluate(environment)
    }


def install(system: System, python: str, wanted: list[str], target: Path | None = None) -> int:
    """Install into `target`, or only resolve. Fails on a package that is not pinned."""
    lines = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
    pins = _applying((line for line in lines if line and line[0] != "#"), system, python)
    needed = _applying(wanted, system, python)
    with tempfile.TemporaryDirectory() as scratch:
        constraints = Path(scratch, "pins.txt")
        constraints.write_text("\n".join(pins.values()))
        for name in SOURCE_ONLY & needed.keys():
            _pip("wheel", "--no-deps", "-w", scratch, pins[name])
        options = [
            *("install", "--no-compile", "--only-binary=:all:", "--python-version", python),
            *(f"--platform={tag}" for tag in system.tags),
            *("-c", constraints, "--find-links", scratch, "--target", target or scratch),
        ]
        while True:
            report = json.loads(_pip(*options, "--dry-run", "--report=-", *needed.values()))
            packages = [each["metadata"] for each in report["install"]]
            found = {canonicalize_name(each["name"]) for each in packages}
            asked = (line for each in packages for line in each.get("requires_dist", ()))
            missed = {n: r for n, r in _applying(asked, system, python).items() if n not in found}
            if not missed:
                break
            needed |= missed
        if unpinned := found - pins.keys():
            sys.exit(f"Not pinned in constraints.txt: {', '.join(sorted(unpinned))}")
        if target:
            _pip(*options, *needed.values())
    return len(found)


def check() -> bool:
    resolved = True
    for name, system in SYSTEMS.items():
        for python in PYTHONS:
            try:
                outcome = f"{install(system, python, PROJECT['dependencies'])} wheels"
            except subprocess.CalledProcessError as error:
                resolved, outcome = False, f"FAILED\n{error.stderr}"
            print(f"{name}, Python {python}: {outcome}", flush=True)
    return resolved


def lowest() -> Iterable[str]:
    for each in map(Requirement, PROJECT["dependencies"]):
        yield from (f"{each.name}=={s.version}" for s in each.specifier if s.operator == ">=")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("check", help="resolve the pins for every supported system")
    commands.add_parser("lowest", help="print the lower bounds as pins")
    windows = commands.add_parser("windows", help="install the Windows wheels into a folder")
    windows.add_argument("target", type=Path)
    windows.add_argument("--python", required=True)
    windows.add_argument("--tests", action="store_true", help="add what the tests need")
    arguments = parser.parse_args()
    if arguments.command == "check":
        sys.exit(not check())
    elif arguments.command == "lowest":
        print(*lowest(), sep="\n")
    else:
        extra = PROJECT["optional-dependencies"]["test"] if arguments.tests else []
        wanted = PROJECT["dependencies"] + extra
        try:
            install(SYSTEMS["windows"], arguments.python, wanted, arguments.target)
        except subprocess.CalledProcessError as error:
            sys.exit(error.stderr)


if __name__ == "__main__":
    main()
