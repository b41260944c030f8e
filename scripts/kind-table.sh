#!/bin/sh
# Prints the C table of orchestrator/explain/reference.h: a row for each `struct kind` that the files
# named define. The kinds are private to their checks, so no other table lists them.
set -eu
echo '#include "orchestrator/explain/reference.h"'
echo 'const struct kind_row kind_rows[] = {'
cat "$@" | tr '\n' ' ' |
    LC_ALL=C grep -oE '\{[ \\]*"[a-z0-9-]+", *STATUS_[A-Z]+,("([^"\\]|\\.)*"|[^}"])*\}' |
    sed -E 'h; s/^[^"]*("[^"]*"), *(STATUS_[A-Z]+).*/{\1, \2,/p
        g; /GRADE_PROVEN/i .is_proven = true,
        /\.fails_anywhere = true/i .fails_anywhere = true,
        c },'
echo '{0}};'
