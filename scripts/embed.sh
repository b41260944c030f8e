#!/bin/sh
# Prints the C table of lib/base/embedded.h for the files named.
set -eu
echo '#include "lib/base/embedded.h"'
echo 'const struct embedded_file embedded_files[] = {'
for path in "$@"; do
    echo "{\"$path\", \"\""
    od -An -v -to1 "$path" | sed 's/ /\\/g; s/.*/"&"/'
    echo '},'
done
echo '{0, 0}};'
