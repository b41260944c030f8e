#!/bin/sh
# need-python.sh VENV FILE...: makes sure that the virtual environment has the requirements.
set -eu
venv=$1
shift
[ -x "$venv/bin/pip" ] || python3 -m venv "$venv"
for file; do
    installed="$venv/installed-$(basename "$file")"
    cmp -s "$file" "$installed" && continue
    echo "Installing $file into $venv"
    "$venv/bin/pip" install --quiet --disable-pip-version-check -r "$file"
    cp "$file" "$installed"
done
