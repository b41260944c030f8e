"""Rewrites that keep a model's meaning. Each takes the source and a seeded generator."""

from mutator.source import Source, tokenize

_KEYWORDS = {
    *("select", "from", "where", "join", "left", "inner", "on", "as", "with", "group", "order"),
    *("by", "and", "or", "not", "in", "case", "when", "then", "else", "end", "union", "all"),
    *("distinct", "over", "partition", "count", "sum", "coalesce", "row_number", "using"),
}


def _respace(text, blank):
    """Replaces each blank, except the line end that closes a comment."""
    pieces, previous = [], ""
    for token in tokenize(text):
        free = token.kind == "blank" and not previous.startswith("--")
        pieces.append(blank(token.text) if free else token.text)
        previous = token.text
    return "".join(pieces)


def keyword_case(text, _):
    return "".join(t.text.swapcase() if t.lower in _KEYWORDS else t.text for t in tokenize(text))


def one_line(text, _):
    return _respace(text, lambda _: " ")


def ragged(text, random):
    return _respace(text, lambda _: random.choice([" ", "  ", "\n", "\n\t", "\n\n    "]))


def comments(text, random):
    notes = [" /* größer als 0, join on x */ ", " {# select * from y #} ", " /* it's ( */\n"]
    return _respace(text, lambda blank: random.choice(notes) if random.random() < 0.15 else blank)


def windows_line_ends(text, _):
    return text.replace("\r\n", "\n").replace("\n", "\r\n")


LAYOUTS = [keyword_case, one_line, ragged, comments, windows_line_ends]


def outer_cte(text, _):
    return f"with whole_model as (\n{text}\n)\nselect * from whole_model\n"


def renamed_ctes(text, _):
    source = Source(text)
    edits = [
        (token.end, token.end, "_rows")
        for at, token in enumerate(source.tokens[:-2])
        if token.lower in source.ctes
        and (
            source.words[at - 1] in ("from", "join")
            or source.words[at + 1] == "."
            or source.words[at + 1 : at + 3] == ["as", "("]
        )
    ]
    edits += [(t.end, t.end, "_rows") for t in source.tokens[-2:] if t.lower in source.ctes]
    return source.edit(edits)


def import_subqueries(text, _):
    source = Source(text)
    tables = [s.table for s in source.ctes.values() if s.is_star and s.table and s.table.ref]
    return source.edit((t.start, t.end, f"(select * from {t.text}) as imported") for t in tables)


REWRITES = [*LAYOUTS, outer_cte, renamed_ctes, import_subqueries]
