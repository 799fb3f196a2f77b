"""Opens the installed program's window, runs both tests in it, and fails unless they finish."""

import sys
import time

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import knn_desktop
from knn_desktop.ui.application import Session, prepare_application


def main() -> None:
    if not knn_desktop.__file__.startswith(sys.prefix):
        sys.exit(f"This is not the installed package: {knn_desktop.__file__}")
    application = prepare_application()
    session = Session()
    window = session.window
    if not QTest.qWaitForWindowExposed(window) or application.windowIcon().pixmap(32).isNull():
        sys.exit("The window or its icon did not appear.")
    for page in (window.dating, window.digits):
        window.turn_to(page)
        QTest.mouseClick(page.evaluation.start, Qt.MouseButton.LeftButton)
        while page.evaluation.trial is None:
            application.processEvents()
            time.sleep(0.01)
        print(f"{application.platformName()}: {page.evaluation.headline.text()}")
        if page.evaluation.trial.result.scores.rate > 0.1:
            sys.exit("That is far too many errors.")
    window.close()
    session.wait_for_jobs(30)


if __name__ == "__main__":
    main()
