"""Compares a table with the right answer."""

import re
from dataclasses import dataclass

import duckdb

from mutator.source import Source


def quote(name):
    return '"' + name.replace('"', '""') + '"'


def one(db, sql):
    return db.execute(sql).fetchone()[0]


def types_of(db, relation):
    """Lower-case column name -> type, or None if the relation cannot be read."""
    try:
        return {
            row[0].lower(): row[1] for row in db.execute(f"describe from {relation}").fetchall()
        }
    except duckdb.Error:
        return None


def _as_text(types, columns):
    """Floating-point sums depend on the order of the rows, so their last digits are ignored."""
    return ", ".join(
        f"printf('%.9g', {quote(c)})" if types[c] in ("DOUBLE", "FLOAT") else f"{quote(c)}::varchar"
        for c in columns
    )


def distance(db, left, right, columns):
    """How many rows only one side has, looking at these columns."""
    if not columns:
        return 0
    a, b = (f"select {_as_text(types_of(db, t), columns)} from {t}" for t in (left, right))
    return one(db, f"select count(*) from (({a} except all {b}) union all ({b} except all {a}))")


def fingerprints(db, relation):
    """For each column, a digest of its values in any order."""
    types = types_of(db, relation)
    sums = ", ".join(f"sum(hash({_as_text(types, [column])}))" for column in types)
    return dict(zip(types, db.execute(f"select {sums} from {relation}").fetchone(), strict=True))


@dataclass
class Table:
    relation: str  # or the query of an ephemeral model, in parentheses
    types: dict

    def is_unique(self, db, columns):
        """Among the rows that a join on these columns can match."""
        filled = " and ".join(f"{quote(column)} is not null" for column in columns)
        groups = f"from {self.relation} where {filled} group by {', '.join(map(quote, columns))}"
        return not one(db, f"select exists (select 1 {groups} having count(*) > 1)")


@dataclass
class Answer:
    table: str
    types: dict
    stable: list  # the columns that do not depend on the clock, on chance or on how ties fall

    @classmethod
    def keep(cls, db, name, sql):
        table = f"answers.{quote(name)}"
        db.execute(f"create schema if not exists answers; create table {table} as {sql}\n")
        types = types_of(db, table)
        unordered = Source(sql).unordered_lists()
        answer = cls(table, types, [column for column in types if column not in unordered])
        # rank() gives what row_number() does, except where the order has ties.
        ranked = re.sub(r"\brow_number\b(?=\s*\()", "rank", sql, flags=re.IGNORECASE)
        if ranked != sql:
            db.execute(f"create or replace temp table ranked as {ranked}\n")
            if one(db, f"select count(*) = (select count(*) from ranked) from {table}"):
                answer.narrow(db, "ranked")
        return answer

    def narrow(self, db, relation):
        """Stops comparing the columns in which another right answer differs."""
        ours, theirs = fingerprints(db, self.table), fingerprints(db, relation)
        self.stable = [column for column in self.stable if ours[column] == theirs.get(column)]


class Change:
    """How a mutant's table differs from its answer."""

    def __init__(self, db, relation, answer):
        self.db, self._relation, self.answer = db, relation, answer
        self.types = types_of(db, relation)
        self.exists = self.types is not None
        self.lost = answer.types.keys() - (self.types or {}).keys()
        self.compared = [column for column in answer.stable if column not in self.lost]
        self.wrong_rows = self.wrong_rows_in(self.compared)
        self.retyped = {
            c for c in self.compared if _family(self.types[c]) != _family(answer.types[c])
        }
        self.differs = self.exists and self.wrong_rows > 0
        self.is_right = self.exists and not (self.lost or self.retyped or self.wrong_rows)

    def wrong_rows_in(self, columns):
        return distance(self.db, self._relation, self.answer.table, columns)

    def both(self, aggregate):
        """The aggregate's value in the answer, then in the mutant."""
        tables = (self.answer.table, self._relation)
        return tuple(one(self.db, f"select {aggregate} from {table}") for table in tables)

    def is_worse_than(self, earlier):
        if not earlier.exists:
            return False
        if not self.lost <= earlier.lost:
            return True
        same = self.compared == earlier.compared
        return (
            self.wrong_rows if same else self.wrong_rows_in(earlier.compared)
        ) > earlier.wrong_rows


def _family(name):
    return "integer" if name.endswith(("INT", "INTEGER")) else name.split("(")[0]
