"""Faults made by editing a model's own source. Each function yields every mutant it can make."""

from mutator.data import quote
from mutator.models import SOUND, Mutant
from mutator.rewrites import REWRITES


def _replacing(model, item, expression):
    old = model.source.slice(item.expression_span)
    return model.source.edit([(*item.span, f"{expression.format(old)} as {item.name}")])


def _only_lacks(column):
    return lambda change: change.lost == {column} and not change.wrong_rows


def rewrite(model, _, random):
    for change in REWRITES:
        if (sql := change(model.text, random)) != model.text:
            yield Mutant(SOUND, model, sql, holds=lambda change: change.is_right)


def build_error(model, *_):
    for item in model.source.output_items():
        if item.is_bare:
            sql = _replacing(model, item, "{}_x")
            yield Mutant("build-error", model, sql, holds=lambda change: not change.exists)


def missing_table(model, *_):
    yield Mutant("missing-table", model, model.text, modified=False, holds=lambda c: c.is_right)


def missing_column(model, *_):
    """A column that is only passed along is left out of every select that lists it."""
    source = model.source
    for name in [item.name for item in source.output_items() if item.name in model.upstream]:
        items = [i for s in source.selects for i in s.items if i.name == name and i.comma]
        if all(item.is_bare for item in items) and len(items) == source.words.count(name):
            sql = source.edit(edit for item in items for edit in item.removal())
            options = {"properties": model.declaring(name), "holds": _only_lacks(name)}
            yield Mutant("missing-column", model, sql, modified=False, **options)


def missing_derived(model, *_):
    """A new model lacks a column that must be computed. The original is a sibling that has it."""
    for item in model.source.output_items():
        if not item.column and item.name not in model.upstream and model.parents:
            options = {"properties": model.declaring(item.name), "holds": _only_lacks(item.name)}
            sql = model.source.edit(item.removal())
            yield Mutant("missing-derived", model, sql, modified=False, **options)


def lost_column(model, *_):
    for item in model.source.output_items():
        options = {"properties": model.declaring(item.name), "holds": _only_lacks(item.name)}
        yield Mutant("lost-column", model, model.source.edit(item.removal()), **options)


def wrong_type(model, *_):
    for item in model.source.output_items():
        kind = model.types.get(item.name, "")
        if kind in ("INTEGER", "BIGINT", "DATE", "TIMESTAMP", "BOOLEAN"):
            yield Mutant(
                "wrong-type",
                model,
                _replacing(model, item, "cast({} as varchar)"),
                properties=model.declaring(item.name, data_type=kind.lower()),
                holds=lambda change, name=item.name: (
                    change.retyped == {name} and not change.differs
                ),
            )


def unordered_window(model, *_):
    source = model.source
    for function in ("row_number", "rank", "dense_rank"):
        for at in source.find(function, "(", ")", "over", "("):
            end = source.closing(at + 4)
            for order in [i for i in source.find("order", "by") if at < i < end][:1]:
                sql = source.edit([(source.tokens[order].start, source.tokens[end].start, "")])
                yield Mutant("unordered-window", model, sql, holds=lambda change: change.exists)


def swapped_source(model, models, _):
    """The other table has half the rows, and no ref() ties it to the one in the spec."""
    spine = model.source.spine()
    token = spine and spine[-1].table
    if token and token.ref in models:
        old, name = models[token.ref], f"archive_{len(token.ref)}_{token.ref[::-1]}"
        helpers = {name: f"select * from answers.{quote(old.name)} limit {old.rows // 2 + 1}"}
        sql = model.source.repointed(token, name)
        spec = f"- Driving table: {token.ref}\n"
        yield Mutant("swapped-source", model, sql, helpers=helpers, spec=spec)


def null_key(model, *_):
    def has_null(change):
        return change.differs and change.both(f"count(*) > count({quote(model.key)})") == (0, 1)

    for item in model.source.output_items():
        if item.name == model.key:
            sql = _replacing(model, item, "case when hash({0}) % 3 > 0 then {0} end")
            yield Mutant("null-key", model, sql, holds=has_null)


def unique_overcounts(model, *_):
    for item in model.source.output_items():
        if item.words[:3] == ["count", "(", "distinct"] and item.name.startswith(
            ("unique_", "distinct_")
        ):
            sql = model.source.edit([(item.tokens[2].start, item.tokens[3].start, "")])
            yield Mutant("unique-overcounts", model, sql)


def union_order(model, *_):
    """Two neighbours of one type change places in a later branch."""
    source = model.source
    names = [[item.name for item in select.items] for select in source.selects]
    for n, select in enumerate(source.selects):
        if "union" in source.words[select.at - 2 : select.at] and names[n] in names[:n]:
            for a, b in zip(select.items, select.items[1:], strict=False):
                if a.name and b.name and model.types.get(a.name, 0) == model.types.get(b.name, 1):
                    edits = [(*a.span, source.slice(b.span)), (*b.span, source.slice(a.span))]
                    yield Mutant("union-order", model, source.edit(edits))


EDITS = [
    build_error,
    missing_table,
    missing_column,
    missing_derived,
    lost_column,
    wrong_type,
    unordered_window,
    swapped_source,
    null_key,
    unique_overcounts,
    union_order,
]
