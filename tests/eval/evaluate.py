"""Injects faults into sound dbt projects, and counts what dbt-workflow finds, repairs and harms.

Without folders it runs on this repository's examples and holds the result to recorded.json.
A folder must be a git repository with a project that is built on DuckDB. It is only copied.
"""

import argparse
import json
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from harness import ROOT, Project
from mutator.data import Change
from mutator.inject import GROUPS, Injection, path_of
from mutator.models import JOIN_CHECKS, KINDS, SOUND, UNPROMISED

HERE = Path(__file__).parent
RECORDED = HERE / "recorded.json"
COLUMNS = ["mutants", "found", "repairable", "repaired", "unasked", "harmed", "dbt test"]


def example(folder):
    files = Project(ROOT / "examples/shop").sources()
    marts = Project(HERE / "sound_marts").sources()
    project = Project.create(folder, files | {f"models/marts/{n}": t for n, t in marts.items()})
    project.build()
    return project


def copy_of(source, folder):
    project = Project(source).copy(folder)
    project.dbt("compile", "--select", "resource_type:model")
    return project


def failed_dbt_tests(project):
    """Model name -> how many of its tests fail."""
    project.dbt("test", "--select", "test_type:generic", check=False)
    nodes = json.loads(project.read("target/manifest.json"))["nodes"]
    results = json.loads(project.read("target/run_results.json"))["results"]
    failed = [nodes[r["unique_id"]] for r in results if r["status"] in ("fail", "error", "warn")]
    return Counter((test["attached_node"] or "").split(".")[-1] for test in failed)


class Verdicts:
    """The (model, check) pairs that ever FAIL, that still do after step8, and that first WARN."""

    def __init__(self):
        self.failed, self.left, self.warned = set(), set(), set()
        self._runs = []

    def add(self, project, *options):
        verified, repaired = (
            project.report(c, *options, timeout=3600) for c in ("verify", "step8")
        )
        assert "error" not in verified and "error" not in repaired, (verified.run, repaired.run)
        tried = repaired["fixes"] + repaired.get("taken_back", [])
        self.failed |= verified.having("FAIL") | repaired.having("FAIL")
        self.failed |= {(fix["model"], fix["check"]) for fix in tried}
        self.warned |= verified.having("WARN")
        self._runs.append((options, repaired))

    def accept_suggestions(self, project):
        """Those for FAILs, by id, as a user who agrees with each would."""
        for options, report in self._runs:
            findings = (finding for result in report["results"] for finding in result["findings"])
            if ids := [f["id"] for f in findings if f["status"] == "FAIL" and "suggestions" in f]:
                report = project.step8(*options, "--accept", ",".join(ids), timeout=3600)
                assert "error" not in report, report.run
            self.left |= report.having("FAIL")
        self.failed |= self.left

    def finds(self, mutant):
        if mutant.kind in KINDS:
            return (mutant.name, KINDS[mutant.kind][0]) in self.failed
        flagged = self.failed | self.warned
        return any(
            (mutant.name, check) in flagged and (mutant.model.name, check) not in flagged
            for check in JOIN_CHECKS
        )


class Score:
    def __init__(self):
        self.kinds = defaultdict(Counter)
        self.totals = Counter()

    def measure(self, project, injection):
        files = project.sources()
        dbt_failures = failed_dbt_tests(project)
        verdicts = Verdicts()
        verdicts.add(project)
        # A domain is a business rule, under which the project's own models need not be sound.
        if names := [m.name for m in injection.mutants if m.kind == "excluded-statuses"]:
            verdicts.add(project, "--domain", "ecommerce", "--select", " ".join(names))
        with injection.connect() as db:
            changes = {mutant.name: injection.change(db, mutant) for mutant in injection.faults()}
            right_unasked = {name for name, change in changes.items() if change.is_right}
            harmed_unasked = {
                n for n, c in changes.items() if c.is_worse_than(injection.injected[n])
            }
        edited_unasked = project.edited(files)
        verdicts.accept_suggestions(project)
        edited = edited_unasked | project.edited(files)
        with injection.connect() as db:
            for mutant in injection.faults():
                check, has_rule = KINDS.get(mutant.kind, (None, False))
                after = injection.change(db, mutant)
                mended = after.is_right and (mutant.name, check) not in verdicts.left
                marks = {
                    "mutants": True,
                    "found": (found := verdicts.finds(mutant)),
                    "repairable": has_rule,
                    "repaired": has_rule and found and mended,
                    "unasked": has_rule and found and mended and mutant.name in right_unasked,
                    "harmed": mutant.name in harmed_unasked
                    or after.is_worse_than(injection.injected[mutant.name]),
                    "dbt test": dbt_failures[mutant.name] > dbt_failures[mutant.model.name],
                }
                self._count(mutant, marks)
            self._count_sound(db, injection, verdicts.failed, edited)
        self.totals["discarded"] += injection.discarded

    def add(self, other):
        self.totals.update(other.totals)
        for kind, row in other.kinds.items():
            self.kinds[kind].update(row)

    def _count(self, mutant, marks):
        self.kinds[mutant.kind].update({name: int(mark) for name, mark in marks.items()})
        self.totals["in new models"] += bool(mutant.right)
        missed = not marks["found"] and mutant.kind in KINDS
        if marks["harmed"] or missed or marks["repaired"] != marks["repairable"]:
            problem = "harmed" if marks["harmed"] else "unrepaired" if marks["found"] else "missed"
            print(f"  {problem}: {mutant.kind} {path_of(mutant)}", file=sys.stderr)

    def _count_sound(self, db, injection, failures, edited):
        rewrites = [mutant for mutant in injection.mutants if mutant.kind == SOUND]
        tables = {path_of(mutant): injection.change(db, mutant) for mutant in rewrites}
        for name, model in injection.models.items():
            if not model.is_ephemeral:
                tables[model.path] = Change(db, model.relation, injection.answers[name])
        faulty = {mutant.name for mutant in injection.faults()}
        alarms = sorted((model, check) for model, check in failures if model not in faulty)
        harmed = {path for path, change in tables.items() if not change.is_right}
        harmed |= {p for p in edited if p.endswith(".sql") and Path(p).stem not in faulty}
        for problem in [*(f"false FAIL: {a}" for a in alarms), *(f"harmed: {p}" for p in harmed)]:
            print(f"  {problem}", file=sys.stderr)
        self.totals["sound models"] += len(rewrites) + len(injection.models)
        self.totals["false FAILs"] += len({model for model, _ in alarms})
        self.totals["sound models harmed"] += len(harmed)

    def figures(self):
        def rows(kinds):
            return {kind: dict(self.kinds[kind]) for kind in kinds if kind in self.kinds}

        whole = {column: sum(row[column] for row in rows(KINDS).values()) for column in COLUMNS}
        return rows(KINDS) | {"all": whole | self.totals} | rows(UNPROMISED)


def show(title, figures):
    print(f"{title:20}", *(f"{column:>10}" for column in COLUMNS))
    for kind, row in figures.items():
        print(f"{kind:20}", *(f"{row[column]:10}" for column in COLUMNS))
        if kind == "all" and figures.keys() & UNPROMISED:
            print("No FAIL is promised for these. A WARN counts as found:")
    n = figures["all"]
    harm = sum(row["harmed"] for kind, row in figures.items() if kind not in KINDS)
    print(f"found {n['found']} of {n['mutants']} (dbt test {n['dbt test']})")
    print(f"repaired exactly {n['repaired']} of {n['repairable']} with a rule")
    print(f"{n['unasked']} of them with no suggestion accepted")
    print(f"false FAILs in {n['false FAILs']} of {n['sound models']} sound models")
    print(f"harm {harm + n['sound models harmed']}")
    print(f"{n['in new models']} mutants are new models; {n['discarded']} edits were discarded\n")


def regressions(figures, recorded):
    for kind, row in recorded.items():
        for column, old in row.items():
            new = figures.get(kind, {}).get(column, 0)
            too_few = (
                column in ("mutants", "found", "repaired", "unasked", "sound models") and new < old
            )
            too_many = column in ("harmed", "false FAILs", "sound models harmed") and new > old
            if too_few or too_many:
                yield f"{kind}: {column} was {old}, and is {new}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--each", type=int, default=5, help="tries for each way to make a fault")
    parser.add_argument("--only", choices=GROUPS, help="make only this group of mutants")
    parser.add_argument("--keep", type=Path, help="leave the mutated projects in this folder")
    parser.add_argument("--record", action="store_true", help="write recorded.json")
    options = parser.parse_args()
    groups = [options.only] if options.only else GROUPS
    whole = Score()
    with tempfile.TemporaryDirectory() as scratch:
        for source in options.folders or [None]:
            name = source.resolve().name if source else "shop"
            folder = (options.keep or Path(scratch)).resolve() / name
            if folder.exists():
                parser.error(f"{folder} exists")
            print(name, file=sys.stderr)
            project = copy_of(source, folder) if source else example(folder)
            score = Score()
            score.measure(project, Injection(project, options.seed, options.each, groups))
            show(name, score.figures())
            whole.add(score)
    figures = whole.figures()
    if len(options.folders) > 1:
        show("every project", figures)
    if options.folders or options.only:
        return None
    if options.record:
        RECORDED.write_text(json.dumps(figures, indent=2) + "\n")
    return "\n".join(regressions(figures, json.loads(RECORDED.read_text()))) or None


if __name__ == "__main__":
    sys.exit(main())
