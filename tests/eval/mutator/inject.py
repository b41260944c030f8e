"""Chooses mutants, builds them all in one project, and keeps those that have the intended fault."""

import json
import random
import re
from pathlib import PurePath

import yaml

from harness import SPEC
from mutator.additions import ADDITIONS
from mutator.data import Answer, Change, one, types_of
from mutator.edits import EDITS, rewrite
from mutator.join_edits import JOIN_EDITS
from mutator.models import AS_TABLE, SOUND, load_models

# The ways to make a mutant, and how many times `each` they are tried. Many a join's edit changes
# no row of the data at hand.
GROUPS = {
    "edits": (EDITS, 1),
    "joins": (JOIN_EDITS, 3),
    "additions": (ADDITIONS, 1),
    "rewrites": ([rewrite], 8),
}


def _choose(models, seed, each, groups):
    """For each way to make a fault, its mutants come from as many different models as they can."""
    chosen = []
    for make, weight in [(make, GROUPS[g][1]) for g in groups for make in GROUPS[g][0]]:
        generator = random.Random(f"{seed} {make.__module__} {make.__name__}")
        ranked = []
        for model in models.values():
            fits = model.rows > 1 and not (model.is_ephemeral and make in ADDITIONS)
            made = list(make(model, models, generator)) if fits else []
            generator.shuffle(made)
            ranked += [(rank + generator.random(), mutant) for rank, mutant in enumerate(made)]
        ranked.sort(key=lambda pair: pair[0])
        chosen += [mutant for _, mutant in ranked[: each * weight]]
    helpers = {}
    for n, mutant in enumerate(chosen):
        mutant.name = f"m{n:03}_{'report' if mutant.right else mutant.model.name}"
    return [
        mutant
        for mutant in chosen
        if all(helpers.setdefault(name, sql) == sql for name, sql in mutant.helpers.items())
    ]


def _exploded(db, mutant, relation):
    """A join that lost its key may give more rows than are worth the time to compare."""
    most = max(100_000, 10 * mutant.model.rows)
    return types_of(db, relation) and one(db, f"select count(*) from {relation}") > most


def path_of(mutant, suffix=".sql"):
    return str(PurePath(mutant.model.path).with_name(mutant.name + suffix))


class Injection:
    def __init__(self, project, seed, each, groups):
        self.project = project
        self.injected = {}  # a mutant's name -> its Change, before any repair
        with self.connect() as db:
            self.models = load_models(project, db)
            self.answers = {
                name: Answer.keep(db, name, model.compiled) for name, model in self.models.items()
            }
        mutants = _choose(self.models, seed, each, groups)
        self._write(mutants)
        names = {name for mutant in mutants for name in [mutant.name, *mutant.helpers]}
        project.dbt("run", "--select", *sorted(names), check=False)
        nodes = json.loads(project.read("target/manifest.json"))["nodes"].values()
        self.relations = {n["name"]: n["relation_name"] for n in nodes if n.get("relation_name")}
        with self.connect() as db:
            # Not sooner: an ephemeral model is run anew, and the clock must have moved on.
            for name, model in self.models.items():
                self.answers[name].narrow(db, model.relation)
            self.mutants = [mutant for mutant in mutants if self._settle(db, mutant)]
        self.discarded = len(mutants) - len(self.mutants)
        sections = [f"## Model: {m.name}\n{m.spec}" for m in self.mutants if m.spec]
        project.write({SPEC: "\n".join(sections)} if sections else {})

    def connect(self):
        return self.project.warehouse.connect(self.project, read_only=False)

    def change(self, db, mutant):
        answer = self.answers[mutant.name if mutant.right else mutant.model.name]
        return Change(db, self.relations[mutant.name], answer)

    def _write(self, mutants):
        for mutant in mutants:
            folder = f"{PurePath(mutant.model.path).parts[0]}/mutants_read"
            files = {f"{folder}/{name}.sql": sql + AS_TABLE for name, sql in mutant.helpers.items()}
            if mutant.modified:
                files[path_of(mutant)] = mutant.model.text
            properties = {} if mutant.right else mutant.properties or mutant.model.properties
            entry = {"models": [properties | {"name": mutant.name}]}
            self.project.write(files | {path_of(mutant, ".yml"): yaml.safe_dump(entry)})
        self.project.commit("Add the sound copies")
        self.project.write({path_of(mutant): mutant.sql for mutant in mutants})

    def _settle(self, db, mutant):
        """Gives the mutant the kind that its data shows, or removes it. Whether it stays."""
        relation = self.relations.get(mutant.name)  # None where its folder makes it ephemeral
        helpers_exist = all(types_of(db, self.relations[name]) for name in mutant.helpers)
        if mutant.right and relation and helpers_exist:
            sql = re.sub(r"\{\{ ref\('(\w+)'\) \}\}", lambda m: self.relations[m[1]], mutant.right)
            self.answers[mutant.name] = Answer.keep(db, mutant.name, sql)
        measurable = relation and helpers_exist and not _exploded(db, mutant, relation)
        change = self.change(db, mutant) if measurable else None
        kinds = {mutant.kind: mutant.holds} | mutant.otherwise if change else {}
        mutant.kind = next((kind for kind, holds in kinds.items() if holds(change)), None)
        if not mutant.kind:
            self.project.write({path_of(mutant): None, path_of(mutant, ".yml"): None})
        elif mutant.kind == "missing-table":
            is_view = one(
                db, f"select count(*) from duckdb_views() where view_name = '{mutant.name}'"
            )
            db.execute(f"drop {'view' if is_view else 'table'} {relation}")
            change = self.change(db, mutant)
        self.injected[mutant.name] = change
        return bool(mutant.kind)

    def faults(self):
        return [mutant for mutant in self.mutants if mutant.kind != SOUND]
