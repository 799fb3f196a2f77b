"""Copied in as sitecustomize.py by `test`, and never shipped.

Wine 8 lacks the interface through which Qt asks for the desktop's colours, and Qt then aborts.
"""

import sys


def _before_widgets(event: str, about: tuple[object, ...]) -> None:
    if event == "import" and about[0] == "PySide6.QtWidgets":
        from PySide6.QtGui import QGuiApplication

        QGuiApplication.setDesktopSettingsAware(False)


sys.addaudithook(_before_widgets)
