#!/bin/sh
# Sets up .venv, then runs the bot. `./run.sh test` checks the project, and other arguments go to `tastebud`.
set -eu
here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
venv=$here/.venv

find_python() {
    for python in python3 python3.15 python; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 15))' 2>/dev/null; then
            echo "$python"
            return
        fi
    done
    echo "Tastebud needs Python 3.15 or later. Install it, and run this again." >&2
    exit 1
}

# Installs the project with the given extras, unless that has been done since its dependencies last changed.
install() {
    stamp=$venv/installed$1
    wanted="$here $(cat "$here/pyproject.toml" "$here/constraints.txt" | cksum)"
    [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return
    echo "Installing into .venv. This takes a minute or so, once." >&2
    [ -x "$venv/bin/pip" ] || { python=$(find_python) && "$python" -m venv "$venv"; }
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --no-compile \
        --constraint "$here/constraints.txt" --editable "$here${1:+[$1]}" >&2 </dev/null
    # On every core, unlike pip. A library's file that does not compile is no reason to stop.
    "$venv/bin/python" -m compileall -qq -j 0 -x '/tests/' "$venv/lib" "$here/bot" "$here/recommender" "$here/storage" || :
    echo "$wanted" >"$stamp"
}

if [ "${1-}" = test ]; then
    shift
    install test
    cd "$here"
    PATH=$venv/bin:$PATH
    ruff check .
    ruff format --check .
    lint-imports
    mypy &
    types=$!
    pytest --numprocesses 3 --dist worksteal "$@"
    wait "$types"
    exit
fi

install ""
[ $# -gt 0 ] || set -- start
exec "$venv/bin/tastebud" "$@"
