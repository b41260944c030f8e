"""Includes point one way, with no circle between folders, and no check holds SQL text."""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

# A top-level folder may include those of a lower rank, and itself.
RANKS = {"lib": 0, "spec": 1, "state": 1, "agents": 2, "orchestrator": 3}
CHECKS = ["agents/verifier", "agents/value_verifier", "agents/proof"]
INCLUDE = re.compile(r'^#include "([^"]+)"', re.MULTILINE)
STRING_OR_COMMENT = re.compile(r"/\*.*?\*/|'(?:\\.|[^'\\])'|\"(?:\\.|[^\"\\])*\"", re.DOTALL)
# Messages write keywords in upper case. An operator's name in the tree has no space around it.
SQL = re.compile(
    r"\bselect [*%(\w]+(,| from|\()|\b(count|sum|min|max|cast|coalesce|exists)\(|\bcase when\b"
    r"|\b(group|order|partition) by [%\d]|(%s|\)) (is (not )?null|is distinct|as %s|where|limit)"
)


def sources() -> Iterator[Path]:
    for top in RANKS:
        yield from sorted(Path(top).rglob("*.[ch]"))


def folder(path: Path) -> str:
    """A check's or the guards' own subfolder is part of the folder that holds it."""
    return "/".join(path.parent.parts[:2])


def include_faults() -> Iterator[str]:
    uses: dict[str, set[str]] = {}
    for path in sources():
        for included in map(Path, INCLUDE.findall(path.read_text())):
            top, other = path.parts[0], included.parts[0]
            if other != top and RANKS[other] >= RANKS[top]:
                yield f"{path} includes {included}, from a layer that is not below it"
            elif folder(included) != folder(path):
                uses.setdefault(folder(path), set()).add(folder(included))
    try:
        TopologicalSorter(uses).prepare()
    except CycleError as error:
        yield f"these folders include each other: {' -> '.join(reversed(error.args[1]))}"


def sql_faults() -> Iterator[str]:
    for path in sources():
        text = path.read_text() if folder(path) in CHECKS else ""
        for found in STRING_OR_COMMENT.finditer(text):
            if found[0].startswith('"') and SQL.search(found[0]):
                line = text.count("\n", 0, found.start()) + 1
                yield f"{path}:{line} holds SQL; add a form to lib/warehouse/forms.def: {found[0]}"


if __name__ == "__main__":
    sys.exit("\n".join([*include_faults(), *sql_faults()]) or None)
