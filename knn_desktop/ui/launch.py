"""Starting the window, or saying why it cannot start. Qt itself would abort."""

import ctypes
import gc
import os
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from knn_desktop.workspace.dataset import Source

CANNOT_START = 1
# What Qt loads on Linux, by Debian package.
_ALWAYS = {
    "libegl1": "libEGL.so.1",
    "libgl1": "libGL.so.1",
    "libx11-6": "libX11.so.6",
    "libdbus-1-3": "libdbus-1.so.3",
    "libfontconfig1": "libfontconfig.so.1",
    "libfreetype6": "libfreetype.so.6",
    "libglib2.0-0": "libglib-2.0.so.0",
    "libxkbcommon0": "libxkbcommon.so.0",
}
_XCB_PARTS = {
    "cursor": 0,
    "icccm": 4,
    "image": 0,
    "keysyms": 1,
    "randr": 0,
    "render": 0,
    "render-util": 0,
    "shape": 0,
    "shm": 0,
    "sync": 1,
    "util": 1,
    "xfixes": 0,
    "xkb": 1,
}
_FOR_X11 = {
    "libx11-xcb1": "libX11-xcb.so.1",
    "libxkbcommon-x11-0": "libxkbcommon-x11.so.0",
    **{
        f"libxcb-{part}{version}": f"libxcb-{part}.so.{version}"
        for part, version in _XCB_PARTS.items()
    },
}


def launch(source: "Source | None") -> int:
    if problem := _obstacle():
        print(f"knn-desktop: {problem}", file=sys.stderr)
        return CANNOT_START
    # Nothing that the imports make is garbage, and looking for some costs a tenth of the start.
    gc.disable()
    os.environ.setdefault("PYQTGRAPH_QT_LIB", "PySide6")
    from knn_desktop.ui.shell.application import run

    return run(source)


def missing_packages(x11: bool = True) -> list[str]:
    """The Debian packages whose libraries this machine lacks. None off Linux: Qt brings its own."""
    if sys.platform != "linux":
        return []
    return [
        name
        for name, library in (_ALWAYS | (_FOR_X11 if x11 else {})).items()
        if not _loads(library)
    ]


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _obstacle() -> str:
    if sys.platform != "linux":
        return ""
    platform = os.environ.get("QT_QPA_PLATFORM") or (
        "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    )
    if platform == "xcb" and not os.environ.get("DISPLAY"):
        program = os.environ.get("KNN_DESKTOP_PROGRAM", "knn-desktop")
        return f"there is no display for the window. Without one, try: {program} evaluate penguins"
    if missing := missing_packages(x11=platform == "xcb"):
        command = " ".join(["sudo apt-get install", *missing])
        return f"Qt needs system libraries. On Debian or Ubuntu: {command}"
    return ""
