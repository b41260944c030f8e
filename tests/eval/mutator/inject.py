"""Chooses mutants, builds them all in one project, and keeps those that have the intended fault."""

import json
import random
import re
from pathlib import PurePath

import yaml

from harness import SPEC
from mutator import edits
from mutator.additions import ADDITIONS
from mutator.data import Answer, Change, one, quote, types_of
from mutator.models import SOUND, load_models

_TABLE = "{{ config(materialized='table') }}\n"


def _choose(models, seed, each):
    """For each way to make a fault, `each` mutants, from as many different models as it can."""
    chosen = []
    for make in [*edits.EDITS, *ADDITIONS, edits.rewrite]:
        generator = random.Random(f"{seed} {make.__module__} {make.__name__}")
        ranked = []
        for model in models.values():
            made = list(make(model, models, generator)) if model.rows > 1 else []
            generator.shuffle(made)
            ranked += [(rank + generator.random(), mutant) for rank, mutant in enumerate(made)]
        ranked.sort(key=lambda pair: pair[0])
        chosen += [mutant for _, mutant in ranked[: each * (8 if make is edits.rewrite else 1)]]
    helpers = {}
    for n, mutant in enumerate(chosen):
        mutant.name = f"m{n:03}_{'report' if mutant.right else mutant.model.name}"
    return [
        mutant
        for mutant in chosen
        if all(helpers.setdefault(name, sql) == sql for name, sql in mutant.helpers.items())
    ]


def path_of(mutant, name=None, suffix=".sql"):
    return str(PurePath(mutant.model.path).with_name((name or mutant.name) + suffix))


class Injection:
    def __init__(self, project, seed, each):
        self.project = project
        self.models = load_models(project)
        with self.connect() as db:
            self.answers = {name: self._measure(db, model) for name, model in self.models.items()}
        mutants = _choose(self.models, seed, each)
        self._write(mutants)
        new_files = [path_of(m, name) for m in mutants for name in [m.name, *m.helpers]]
        project.dbt("run", "--select", *(f"path:{path}" for path in new_files), check=False)
        nodes = json.loads(project.read("target/manifest.json"))["nodes"].values()
        self.relations = {n["name"]: n["relation_name"] for n in nodes if n.get("relation_name")}
        with self.connect() as db:
            self.mutants = [mutant for mutant in mutants if self._settle(db, mutant)]
        self.discarded = len(mutants) - len(self.mutants)
        sections = [f"## Model: {m.name}\n{m.spec}" for m in self.mutants if m.spec]
        project.write({SPEC: "\n".join(sections)} if sections else {})

    def connect(self):
        return self.project.warehouse.connect(self.project, read_only=False)

    def change(self, db, mutant):
        answer = self.answers[mutant.name if mutant.right else mutant.model.name]
        return Change(db, self.relations[mutant.name], answer)

    @staticmethod
    def _measure(db, model):
        model.types = types_of(db, model.relation)
        model.rows = one(db, f"select count(*) from {model.relation}")
        for column in filter(model.types.get, model.declared_key):
            if (
                one(db, f"select count(distinct {quote(column)}) from {model.relation}")
                == model.rows
            ):
                model.key = column
        return Answer.keep(db, model.name, model.compiled, built=model.relation)

    def _write(self, mutants):
        for mutant in mutants:
            files = {path_of(mutant, name): _TABLE + sql for name, sql in mutant.helpers.items()}
            if mutant.modified:
                files[path_of(mutant)] = mutant.model.text
            properties = {} if mutant.right else mutant.properties or mutant.model.properties
            entry = {"models": [properties | {"name": mutant.name}]}
            self.project.write(files | {path_of(mutant, suffix=".yml"): yaml.safe_dump(entry)})
        self.project.commit("Add the sound copies")
        self.project.write({path_of(mutant): mutant.sql for mutant in mutants})

    def _settle(self, db, mutant):
        """Whether the mutant stays."""
        relation = self.relations.get(mutant.name)  # None where its folder makes it ephemeral
        helpers_exist = all(types_of(db, self.relations[name]) for name in mutant.helpers)
        if mutant.right and relation and helpers_exist:
            sql = re.sub(r"\{\{ ref\('(\w+)'\) \}\}", lambda m: self.relations[m[1]], mutant.right)
            self.answers[mutant.name] = Answer.keep(db, mutant.name, sql)
        stays = relation and helpers_exist and mutant.holds(self.change(db, mutant))
        if not stays:
            self.project.write({path_of(mutant): None, path_of(mutant, suffix=".yml"): None})
        elif mutant.kind == "missing-table":
            is_view = one(
                db, f"select count(*) from duckdb_views() where view_name = '{mutant.name}'"
            )
            db.execute(f"drop {'view' if is_view else 'table'} {relation}")
        return stays

    def faults(self):
        return [mutant for mutant in self.mutants if mutant.kind != SOUND]
