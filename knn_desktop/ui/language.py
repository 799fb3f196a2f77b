"""The window's language, and numbers in the user's locale."""

import re
from enum import StrEnum
from functools import partial

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from knn_desktop.messages import voice
from knn_desktop.storage.locations import shipped

# lupdate files the texts of a plain `tr` function under the context with no name.
CONTEXT = ""


class Language(StrEnum):
    SYSTEM = "system"
    ENGLISH = "en"
    CHINESE = "zh_CN"


def apply_language(language: Language) -> None:
    """Texts made from now on are in this language."""
    application = QCoreApplication.instance()
    assert application is not None
    for translator in application.findChildren(QTranslator):
        application.removeTranslator(translator)
        translator.deleteLater()
    if language is Language.SYSTEM:
        known = (code[:2] for code in QLocale().uiLanguages() if code[:2] in ("en", "zh"))
        language = Language.CHINESE if next(known, "en") == "zh" else Language.ENGLISH
    voice.translate = str
    if language is Language.CHINESE:
        qt_folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        for name, folder in (("qtbase_", qt_folder), ("", str(shipped("resources/translations")))):
            translator = QTranslator(application)
            if translator.load(f"{name}{language}", folder):
                application.installTranslator(translator)
        voice.translate = partial(QCoreApplication.translate, CONTEXT)
    voice.decimal_mark, voice.group_mark = QLocale().decimalPoint(), QLocale().groupSeparator()


def typed_number(text: str) -> float | None:
    """A number as people type it. A mark that cannot be grouping thousands is the decimal mark.

    Qt's spin boxes drop such a mark instead, and so read 0,5 as 5.
    """
    text = re.sub(r"\s", "", text).replace("−", "-").replace("。", ".")
    group, decimal = re.escape(voice.group_mark), re.escape(voice.decimal_mark)
    if voice.group_mark and re.fullmatch(
        rf"[-+]?[1-9]\d{{0,2}}({group}\d{{3}})+({decimal}\d*)?", text
    ):
        text = text.replace(voice.group_mark, "")
    text = text.replace(voice.decimal_mark, ".").replace(",", ".")
    if re.fullmatch(r"[-+]?(\d{1,100}\.?\d*|\.\d+)([eE][-+]?\d{1,2})?", text):
        return float(text)
    return None
