"""The project's sound models, and the mutants made from them."""

import json
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

import yaml

from mutator.data import Table, one, quote, types_of
from mutator.source import Source

# kind -> the check that must FAIL, and whether a rule repairs it
KINDS = {
    "build-error": ("build", False),
    "missing-table": ("structure.1", True),
    "missing-column": ("structure.2", True),
    "missing-derived": ("structure.2", False),
    "lost-column": ("structure.2", True),
    "wrong-type": ("structure.2", True),
    "repeated-lookup": ("structure.3", True),
    "broken-grain": ("structure.3", False),
    "partial-key": ("structure.3", False),
    "inner-join": ("structure.3", False),
    "null-column": ("structure.3", False),
    "unordered-window": ("structure.4", True),
    "swapped-source": ("structure.5", True),
    "null-key": ("value.1", False),
    "total-undercounts": ("value.2", True),
    "unique-overcounts": ("value.2", True),
    "excluded-statuses": ("value.3", True),
    "not-in-null": ("trap.not-in-null", True),
    "inflated-sum": ("trap.inflated-sum", False),
    "union-order": ("trap.union-order", True),
}
# Faults in joins for which no check promises a FAIL, and the checks that could speak of them
UNPROMISED = ["cancelled-join", "other-fan-out", "other-lost-match"]
JOIN_CHECKS = ["structure.3", "trap.inflated-sum", "trap.left-join-cancelled"]
SOUND = "rewrite"
AS_TABLE = "\n{{ config(materialized='table') }}\n"  # at the end, where it wins


@dataclass
class Model:
    name: str
    path: str
    text: str
    relation: str
    is_ephemeral: bool
    compiled: str
    properties: dict  # its entry in the YML
    declared_keys: list  # the columns of each
    parents: dict  # name -> Table
    types: dict
    rows: int
    key: str | None  # a column of a declared key that is unique by itself

    @cached_property
    def source(self):
        return Source(self.text)

    @cached_property
    def upstream(self):
        return {column for table in self.parents.values() for column in table.types}

    def declaring(self, column, **more):
        """The YML entry, made to list `column`."""
        columns = self.properties.get("columns") or []
        old = next((c for c in columns if c["name"].lower() == column), {"name": column})
        return self.properties | {"columns": [c for c in columns if c is not old] + [old | more]}


@dataclass
class Mutant:
    """A changed copy of `model` that nothing else reads, or a new model on top of it."""

    kind: str
    model: Model
    sql: str
    right: str | None = None  # for a new model, its sound SQL
    modified: bool = True  # the base revision has the sound SQL under the mutant's name
    properties: dict | None = None
    helpers: dict = field(default_factory=dict)  # name -> SQL of further, sound models
    spec: str | None = None
    holds: Callable = lambda change: change.differs  # the edit made the fault that was meant
    otherwise: dict = field(default_factory=dict)  # further kinds that it may be, with their tests
    name: str = ""


def load_models(project, db):
    """The root project's SQL models, by name: tables, views and ephemeral ones."""
    manifest = json.loads(project.read("target/manifest.json"))
    nodes = manifest["nodes"]
    keys = defaultdict(list)
    for test in filter(_tested_key, nodes.values()):
        keys[test["attached_node"]].append(_tested_key(test))
    tables = {node_id: table for node_id, node in nodes.items() if (table := _table(db, node))}
    models = {}
    for node_id, node in sorted(nodes.items()):
        own = node["package_name"] == manifest["metadata"]["project_name"]
        kind = node["config"].get("materialized")
        plain = kind in ("table", "view", "ephemeral") and not node.get("version")
        if own and plain and node_id in tables and node["language"] == "sql":
            table = tables[node_id]
            rows = one(db, f"select count(*) from {table.relation}")
            unique = [
                column
                for column in filter(table.types.get, chain(*keys[node_id]))
                if one(db, f"select count(distinct {quote(column)}) from {table.relation}") == rows
            ]
            parents = filter(tables.get, node["depends_on"]["nodes"])
            models[node["name"]] = Model(
                name=node["name"],
                path=node["original_file_path"],
                text=project.read(node["original_file_path"]) + AS_TABLE * (kind == "ephemeral"),
                relation=table.relation,
                is_ephemeral=kind == "ephemeral",
                compiled=node["compiled_code"],
                properties=_properties(project, node),
                declared_keys=keys[node_id],
                parents={nodes[parent]["name"]: tables[parent] for parent in parents},
                types=table.types,
                rows=rows,
                key=unique[-1] if unique else None,
            )
    return models


def _table(db, node):
    if node["resource_type"] not in ("model", "seed", "snapshot"):
        return None
    relation = node["relation_name"] or f"({node.get('compiled_code')}\n)"
    types = types_of(db, relation)
    return types and Table(relation, types)


def _tested_key(node):
    test = node.get("test_metadata")
    if not test or node["config"].get("where"):
        return None
    if test["name"] == "unique" and node["column_name"]:
        return [node["column_name"].lower()]
    return [column.lower() for column in test["kwargs"].get("combination_of_columns", [])]


def _properties(project, node):
    if not node["patch_path"]:
        return {}
    document = yaml.load(project.read(node["patch_path"].split("://")[1]), yaml.CSafeLoader)
    return next(entry for entry in document["models"] if entry["name"] == node["name"])
