"""Finds the joins in a model's source, and the table that each looks up."""

from dataclasses import dataclass
from itertools import pairwise

from mutator.source import Select, Source, Token

_SIDES = ("left", "right", "full", "inner", "cross", "outer")
_CLAUSES = ("where", "group", "having", "window", "qualify", "order", "limit", "union", "except")
_RESHAPING = {"distinct", "join", "group", "over", "union", "limit"}


@dataclass
class Join:
    source: Source
    select: Select
    side: list  # the tokens before JOIN, such as LEFT OUTER
    target: Token
    alias: str | None
    using: list
    conditions: list  # the tokens of each part of ON
    table: Token | None  # the ref() behind the target, unless a CTE between them reshapes it
    renamed: dict  # a column of the target -> its name in that table

    @property
    def is_left(self):
        return [token.lower for token in self.side[:1]] == ["left"]

    def equalities(self):
        """The target's column, as three tokens, and the other side, in each `=` of ON."""
        for tokens in self.conditions:
            words = [token.lower for token in tokens]
            if "or" in words or words.count("=") != 1:
                continue
            if words[:2] == [self.alias, "."] and words[3:4] == ["="]:
                yield tokens[:3], tokens[4:]
            elif words[-4:-1] == ["=", self.alias, "."]:
                yield tokens[-3:], tokens[:-4]

    def matched(self):
        """The columns that the join matches, as the target names them."""
        return self.using or [own[-1].lower for own, _ in self.equalities()]

    def end_of_from(self):
        """The index of the first token after the FROM clause."""
        return _end(self.source, self.source.tokens.index(self.target), _CLAUSES)


def joins_of(source):
    for at in source.find("join"):
        depth = source.tokens[at].depth
        around = [s for s in source.selects if s.at < at and source.tokens[s.at].depth == depth]
        if around:
            yield _read(source, around[-1], at)


def _read(source, select, at):
    tokens, words = source.tokens, source.words
    end = _end(source, at + 1, ("join", ",", *_SIDES, *_CLAUSES))
    level = [i for i in range(at + 1, end) if tokens[i].depth == tokens[at].depth]
    on = next((i for i in level if words[i] in ("on", "using")), end)
    alias = words[on - 1] if tokens[on - 1].kind == "word" else None
    using, conditions = [], []
    if words[on : on + 1] == ["using"]:
        using = words[on + 2 : end : 2]
    elif on < end:
        cuts = [on, *(i for i in level if words[i] == "and"), end]
        conditions = [tokens[a + 1 : b] for a, b in pairwise(cuts) if b > a + 1]
    side = [token for token in tokens[at - 2 : at] if token.lower in _SIDES]
    target = tokens[at + 1]
    return Join(source, select, side, target, alias, using, conditions, *_behind(source, target))


def _end(source, at, stops):
    """The index of the next of these words at this depth, or of the end of the select."""
    depth = source.tokens[at].depth
    for i in range(at + 1, len(source.tokens)):
        token = source.tokens[i]
        stop = token.lower in stops or token.kind == "statement" or ".group_by(" in token.text
        if token.depth < depth or (token.depth == depth and stop):
            return i
    return len(source.tokens)


def _behind(source, token):
    """Follows CTEs that only pick, rename or filter, and that nothing else reads."""
    cte = source.ctes.get(token.lower)
    if not cte or not cte.table:
        return token if token.ref else None, {}
    readers = source.find("from", token.lower) + source.find("join", token.lower)
    if len(readers) > 1 or _RESHAPING & {*source.words[cte.at : source.closing(cte.at - 1)]}:
        return None, {}
    table, below = _behind(source, cte.table)
    renamed = {item.name: item.column for item in cte.items if item.name and item.column}
    return table, below | {name: below.get(old, old) for name, old in renamed.items()}
