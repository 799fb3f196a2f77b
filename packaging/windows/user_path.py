"""`add FOLDER` to the user's PATH, or `remove FOLDER`. NSIS would cut a long PATH short."""

import sys
import winreg


def main(action: str, folder: str) -> None:
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
        try:
            path, kind = winreg.QueryValueEx(key, "Path")
        except FileNotFoundError:
            path, kind = "", winreg.REG_EXPAND_SZ
        others = [each for each in path.split(";") if path and each.lower() != folder.lower()]
        entries = [*others, folder] if action == "add" else others
        winreg.SetValueEx(key, "Path", 0, kind, ";".join(entries))


if __name__ == "__main__":
    main(*sys.argv[1:])
