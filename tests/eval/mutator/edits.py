"""Faults made by editing a model's own source. Each function yields every mutant it can make."""

from mutator.data import quote
from mutator.models import SOUND, Mutant
from mutator.rewrites import REWRITES


def _ref(name):
    return f"{{{{ ref('{name}') }}}}"


def _lookups(model, models):
    return [(at, token) for at, token in model.source.lookups() if token.ref in models]


def _repointed(model, token, name):
    return model.source.edit([(token.start, token.end, token.text.replace(token.ref, name))])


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


def missing_column(model, models, _):
    """A column that is only passed along is left out of every select that lists it."""
    source = model.source
    upstream = {column for p in model.parents if p in models for column in models[p].types}
    for name in [item.name for item in source.output_items() if item.name in upstream]:
        items = [i for s in source.selects for i in s.items if i.name == name and i.comma]
        if all(item.is_bare for item in items) and len(items) == source.words.count(name):
            sql = source.edit(edit for item in items for edit in item.removal())
            options = {"properties": model.declaring(name), "holds": _only_lacks(name)}
            yield Mutant("missing-column", model, sql, modified=False, **options)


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


def repeated_lookup(model, models, _):
    """Not where the lookup's own values may be summed or counted: that is only a WARN."""
    aggregated = model.source.aggregated_words()
    for _, token in _lookups(model, models):
        if aggregated.isdisjoint(models[token.ref].types) and "*" not in aggregated:
            name = f"{token.ref}_reloaded"
            rows = f"select * from {_ref(token.ref)}"
            helpers = {name: f"{rows} union all {rows}"}
            yield Mutant("repeated-lookup", model, _repointed(model, token, name), helpers=helpers)


def broken_grain(model, models, _):
    def key_repeats(change):
        key = quote(model.key)
        return change.differs and change.both(f"count({key}) > count(distinct {key})") == (0, 1)

    for _, token in _lookups(model, models) if model.key else []:
        name = f"{token.ref}_history"
        helpers = {name: f"select * from {_ref(token.ref)}, (values (1), (2)) as loads(load_id)"}
        sql = _repointed(model, token, name)
        yield Mutant("broken-grain", model, sql, helpers=helpers, holds=key_repeats)


def inner_join(model, models, _):
    def loses_rows(change):
        return change.differs and (rows := change.both("count(*)"))[1] < 0.9 * rows[0]

    source = model.source
    for at in source.find("left", "join"):
        left, target = source.tokens[at], source.tokens[at + 2]
        imported = {index: token.ref for index, token in source.lookups()}
        if name := imported.get(at + 1) or (target.kind == "word" and target.text):
            sql = source.edit([(left.start, left.end, "inner")])
            spec = f"- Joins: LEFT JOIN {name}\n"
            yield Mutant("inner-join", model, sql, spec=spec, holds=loses_rows)


def null_column(model, models, _):
    """One side of a join key gets a suffix. Only a column that is passed along counts."""
    source = model.source
    passed = {item.name for s in source.selects for item in s.items if item.is_bare}
    for at, token in _lookups(model, models):
        on = next((i for i in range(at + 2, at + 5) if source.words[i : i + 1] == ["on"]), None)
        if (
            source.words[at - 1] != "left"
            or not on
            or source.words[on + 2 : on + 7 : 2] != [*".=."]
        ):
            continue
        spans = [(source.tokens[i].start, source.tokens[i + 2].end) for i in (on + 1, on + 5)]
        edits = [(*span, f"{source.slice(span)} || '{n}'") for n, span in enumerate(spans)]
        columns = passed & models[token.ref].types.keys() & model.types.keys()

        def emptied(change, columns=columns):
            filled = (change.both(f"count({quote(column)}) > 0") for column in columns)
            return change.differs and (1, 0) in filled

        yield Mutant("null-column", model, source.edit(edits), holds=emptied)


def unordered_window(model, *_):
    source = model.source
    for function in ("row_number", "rank", "dense_rank"):
        for at in source.find(function, "(", ")", "over", "("):
            end = source.closing(at + 4)
            for order in [i for i in source.find("order", "by") if at < i < end][:1]:
                sql = source.edit([(source.tokens[order].start, source.tokens[end].start, "")])
                yield Mutant("unordered-window", model, sql, holds=lambda change: change.exists)


def swapped_source(model, models, _):
    """The other table has half the rows, and no ref() ties it to the first."""
    spine = model.source.spine()
    token = spine and spine[-1].table
    if token and token.ref in models:
        old, name = models[token.ref], f"archive_{len(token.ref)}_{token.ref[::-1]}"
        helpers = {name: f"select * from answers.{quote(old.name)} limit {old.rows // 2 + 1}"}
        yield Mutant("swapped-source", model, _repointed(model, token, name), helpers=helpers)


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
    lost_column,
    wrong_type,
    repeated_lookup,
    broken_grain,
    inner_join,
    null_column,
    unordered_window,
    swapped_source,
    null_key,
    unique_overcounts,
    union_order,
]
