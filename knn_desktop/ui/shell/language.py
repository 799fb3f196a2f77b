"""The window's language, and numbers in the user's locale."""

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


def in_effect(language: Language) -> Language:
    if language is not Language.SYSTEM:
        return language
    known = (code[:2] for code in QLocale().uiLanguages() if code[:2] in ("en", "zh"))
    return Language.CHINESE if next(known, "en") == "zh" else Language.ENGLISH


def apply_language(language: Language) -> None:
    """Texts made from now on are in this language."""
    application = QCoreApplication.instance()
    assert application is not None
    for translator in application.findChildren(QTranslator):
        application.removeTranslator(translator)
        translator.deleteLater()
    language = in_effect(language)
    voice.translate = str
    if language is Language.CHINESE:
        qt_folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        for name, folder in (("qtbase_", qt_folder), ("", str(shipped("resources/translations")))):
            translator = QTranslator(application)
            if translator.load(f"{name}{language}", folder):
                application.installTranslator(translator)
        voice.translate = partial(QCoreApplication.translate, CONTEXT)
    voice.decimal_mark, voice.group_mark = QLocale().decimalPoint(), QLocale().groupSeparator()
