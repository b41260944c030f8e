#!/bin/sh
# Installs the Trino server from conda-forge in the folder $1, unless it is there.
set -eu
[ -e "$1/installed" ] && exit 0
command -v micromamba >/dev/null || {
    echo 'Trino is installed with micromamba, which is not on PATH. Install it, and run this again.' >&2
    exit 1
}
# Without its dependencies: the only one is Java, which the system has.
micromamba create --quiet --yes --prefix "$1" --override-channels --channel conda-forge --no-deps trino-server=434
touch "$1/installed"
