#!/bin/bash
# Runs each argument as a command, even after a failure, and adds up their test counts.
set -uo pipefail
log=$(mktemp)
trap 'rm -f "$log" "$log.last"' EXIT
for command; do
    echo "== $command"
    sh -c "$command" 2>&1 | tee "$log.last"
    status=$?
    grep -E '^[0-9]+ (passed|failed|errors?)\b' "$log.last" | tee -a "$log" |
        grep -E '\b[1-9][0-9]* (failed|error)' >/dev/null
    counted=$?
    # A crash or a compiler error prints no count of its own.
    [ $status = 0 ] || [ $counted = 0 ] || echo "1 failed" >>"$log"
done
awk '{ for (i = 2; i <= NF; i++) {
           if ($i ~ /^passed/) passed += $(i - 1)
           if ($i ~ /^(failed|error)/) failed += $(i - 1) } }
     END { printf "%d passed, %d failed\n", passed, failed; exit failed > 0 }' "$log"
