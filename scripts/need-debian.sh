#!/bin/sh
# Installs the Debian packages that are listed in a file and missing here.
set -eu
wanted=$(sed 's/#.*//' "$1" | xargs)
if ! command -v apt-get >/dev/null; then
    echo "This system has no apt-get. If the build fails, install its equivalents of: $wanted" >&2
    exit 0
fi
missing=
for package in $wanted; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
        missing="$missing $package"
done
[ -n "$missing" ] || exit 0
echo "Installing$missing"
sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
$sudo apt-get update -qq
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing >/dev/null
