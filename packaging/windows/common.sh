# Shared by build and test. Downloads and work files stay in build/windows.
set -euo pipefail
cd "$(dirname "$0")/../.."
here=$PWD/packaging/windows
work=$PWD/build/windows
version=$(sed -n 's/^__version__ = "\(.*\)"/\1/p' knn_desktop/__init__.py)
python_version=$(sed -n 's/^python=\([0-9]*\.[0-9]*\).*/\1/p' "$here/python.txt")
installer=$PWD/dist/knn-desktop-$version-setup.exe

fail() {
    echo "$0: $*" >&2
    exit 1
}

# Each argument is "COMMAND:where to get it".
need() {
    local missing=""
    for tool in "$@"; do
        command -v "${tool%%:*}" >/dev/null || missing+=$'\n'"  ${tool%%:*} (${tool#*:})"
    done
    [ -z "$missing" ] || fail "these tools are missing:$missing"
}

# Runs a command that makes FOLDER, unless FOLDER was made from the same pins.
cached() {
    local folder=$1 pins
    shift
    pins=$(cat pyproject.toml constraints.txt "$here/python.txt" | cksum)
    [ "$(cat "$folder.pins" 2>/dev/null)" = "$pins" ] && [ -d "$folder" ] && return
    rm -rf "$folder" "$folder.pins"
    "$@"
    echo "$pins" >"$folder.pins"
}
