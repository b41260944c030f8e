#!/bin/sh
# demo.sh PROGRAM FOLDER: builds a copy of examples/shop in FOLDER, and repairs it.
set -eu
program=$(realpath "$1")
rm -rf "$2"
cp -r examples/shop "$2"
cd "$2"

# The marts are the change under test: everything else is committed.
git init --quiet
git add -- . ':!models/marts'
git -c user.name=demo -c user.email=demo@example.com -c commit.gpgsign=false \
    commit --quiet --no-verify --message 'Add the staging models'

echo '$ dbt build'
mkdir -p logs
dbt build >logs/build.txt || { cat logs/build.txt; exit 1; }
tail -n 1 logs/build.txt
printf '\n$ dbt-workflow step8\n'
# The proven repairs are made. One FAIL is left, with a suggestion, so this exits with 1.
"$program" step8 || [ $? -eq 1 ]
printf '\n$ dbt-workflow step8 --accept trap.union-order\n'
"$program" step8 --accept trap.union-order
printf '\nThe repaired copy is in %s. To take the last run back: %s undo %s\n' "$2" "$1" "$2"
