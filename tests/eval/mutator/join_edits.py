"""Faults made in a model's own joins. What an edit does to the data decides its kind. One that
changes the data in a way for which no FAIL is promised still counts, as an `other-` kind."""

from itertools import pairwise

from mutator.data import quote
from mutator.joins import joins_of
from mutator.models import Mutant


def _differs(change):
    return change.differs


def _lookups(model):
    """Each join to a ref(), with that table."""
    for join in joins_of(model.source):
        if join.table and join.table.ref in model.parents:
            yield join, model.parents[join.table.ref]


def _columns(join, table):
    """The names that the looked-up columns go by, in the target and in the join's select."""
    names = table.types.keys() | join.renamed.keys() if table else set()
    return names | {item.name for item in join.select.items if join.alias in item.words}


def _aggregates(join, table, *functions):
    """The select items that call these functions: those over the lookup, and the rest."""
    columns, own, others = _columns(join, table), [], []
    for select in join.source.selects:
        for item in select.items:
            words = item.words[:-1]
            if not any(pair[0] in functions and pair[1] == "(" for pair in pairwise(words)):
                continue
            # Beside the join a qualifier says whose a column is. Further on, only its name does.
            named = {b for a, b in pairwise(words) if a != "." or select is not join.select}
            (own if named & (columns | {join.alias}) else others).append(item)
    return own, others


def _fan_out(kind, join, table, model, sql, **options):
    keys = [", ".join(map(quote, key)) for key in model.declared_keys]
    sums = {item.name for item in _aggregates(join, table, "sum", "avg")[1]} if table else set()

    def key_repeats(change):
        repeated = (change.both(f"count(*) > count(distinct ({key}, 0))") for key in keys)
        return change.differs and (0, 1) in repeated

    def sum_changes(change):
        changed = change.differs and change.wrong_rows_in(sorted(sums & {*change.compared}))
        return changed and len({*change.both("count(*)")}) == 1

    otherwise = {"inflated-sum": sum_changes, "other-fan-out": _differs}
    return Mutant(kind, model, sql, holds=key_repeats, otherwise=otherwise, **options)


def repeated_lookup(model, *_):
    """Every row of the lookup is loaded twice. The FAIL is for a join that found at most one row,
    and whose looked-up values are not summed or counted."""
    for join, table in _lookups(model):
        keys = [join.renamed.get(key, key) for key in join.matched()]
        promised = keys and table.types.keys() >= {*keys}
        promised = promised and not _aggregates(join, table, "sum", "count", "avg")[0]

        def only_repeats(change, table=table, keys=keys if promised else None):
            return keys and change.differs and table.is_unique(change.db, keys)

        name, rows = f"{join.table.ref}_reloaded", f"select * from {join.table.text}"
        yield Mutant(
            "repeated-lookup",
            model,
            model.source.repointed(join.table, name),
            helpers={name: f"{rows} union all {rows}"},
            holds=only_repeats,
            otherwise={"other-fan-out": _differs},
        )


def versioned_lookup(model, *_):
    """The lookup keeps two versions of each row."""
    for join, table in _lookups(model):
        name = f"{join.table.ref}_history"
        helpers = {name: f"select * from {join.table.text}, (values (1), (2)) as loads(load_id)"}
        sql = model.source.repointed(join.table, name)
        yield _fan_out("broken-grain", join, table, model, sql, helpers=helpers)


def finer_lookup(model, _, random):
    """The CTE that is joined groups by one more column."""
    source = model.source
    for join in joins_of(source):
        if cte := source.ctes.get(join.target.lower):
            body = range(cte.at, source.closing(cte.at - 1))
            by = [source.tokens[at + 1].end for at in source.find("group", "by") if at in body]
            read = [at for at in body if source.words[at] in model.upstream - {*join.matched()}]
            if by and read:
                at = random.choice(read)
                column = "".join(source.words[at - 2 * (source.words[at - 1] == ".") : at + 1])
                sql = source.edit([(by[-1], by[-1], f" {column},")])
                yield _fan_out("broken-grain", join, None, model, sql)


def partial_key(model, *_):
    """One part of ON is left out."""
    for join in joins_of(model.source):
        table = model.parents.get(join.table and join.table.ref)
        for first, second in pairwise(join.conditions):
            cuts = [(first[-1].end, second[-1].end)]
            cuts += [(first[0].start, second[0].start)] if first is join.conditions[0] else []
            for cut in cuts:
                yield _fan_out("partial-key", join, table, model, model.source.edit([(*cut, "")]))


def inner_join(model, *_):
    """The spec calls the join LEFT."""

    def loses_rows(change):
        return change.differs and (rows := change.both("count(*)"))[1] < 0.9 * rows[0]

    for join in joins_of(model.source):
        if join.is_left and (join.table or join.target.kind == "word"):
            yield Mutant(
                "inner-join",
                model,
                model.source.edit([(join.side[0].start, join.side[-1].end, "inner")]),
                spec=f"- Joins: LEFT JOIN {join.table.ref if join.table else join.target.text}\n",
                holds=loses_rows,
                otherwise={"other-lost-match": _differs},
            )


def cancelled_join(model, *_):
    """WHERE tests a column of the LEFT JOIN's table."""
    source = model.source
    for join in joins_of(source):
        if join.is_left and join.alias and join.matched():
            test = f"cast({join.alias}.{join.matched()[0]} as varchar) <> ''"
            end = join.end_of_from()
            if source.words[end : end + 1] == ["where"]:
                at, text = source.tokens[end].end, f" {test} and"
            else:
                at, text = source.tokens[end - 1].end, f"\nwhere {test}"
            yield Mutant("cancelled-join", model, source.edit([(at, at, text)]))


def _unmatched(join, model, edits):
    """The FAIL is for a column that a LEFT JOIN only passes along from a table."""
    table = model.parents.get(join.table and join.table.ref)
    items = [item for select in model.source.selects for item in select.items]
    computed = {item.name for item in items if not item.column}
    passed = _columns(join, table) - computed if table and join.is_left else set()

    def emptied(change):
        filled = (change.both(f"count({quote(c)}) > 0") for c in passed & {*change.compared})
        return change.differs and (1, 0) in filled

    otherwise = {"other-lost-match": _differs}
    sql = model.source.edit(edits)
    return Mutant("null-column", model, sql, holds=emptied, otherwise=otherwise)


def mangled_key(model, *_):
    """Each side of a key gets another suffix."""
    for join in joins_of(model.source):
        for sides in list(join.equalities())[:1] if join.is_left else []:
            ends = [(side[-1].end, side[-1].end, f" || '{n}'") for n, side in enumerate(sides)]
            yield _unmatched(join, model, ends)


def wrong_key(model, _, random):
    """The join matches another column of the lookup, of the same type."""
    for join, table in _lookups(model):
        for (*_, key), _ in list(join.equalities())[:1] if join.is_left else []:
            kind = table.types.get(key.lower)
            alike = [c for c in table.types if table.types[c] == kind and c not in join.matched()]
            if alike:
                yield _unmatched(join, model, [(key.start, key.end, quote(random.choice(alike)))])


JOIN_EDITS = [
    repeated_lookup,
    versioned_lookup,
    finer_lookup,
    partial_key,
    inner_join,
    cancelled_join,
    mangled_key,
    wrong_key,
]
