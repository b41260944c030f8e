"""Scores `dbt-workflow review` on labelled changes, and holds it to recorded.json."""

import argparse
import json
import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import yaml

from harness import Project, run

HERE = Path(__file__).parent
RECORDED = HERE / "recorded.json"
SETS = {"main": ["breaking", "harmless", "subtle"], "fresh": ["fresh"]}
FLAGGED = {"medium", "high"}


@dataclass
class Change:
    name: str
    group: str
    label: dict

    def make(self, folder):
        """The project, committed, with this change in its working tree."""
        project = Project.create(folder, template=HERE / "projects" / self.label["project"])
        for file, old, new in self.label.get("edit", []):
            text = project.read(file)
            assert text.count(old) == 1, f"{self.name}: {old!r} must occur once in {file}"
            project.write({file: text.replace(old, new)})
        for old, new in self.label.get("move", {}).items():
            project.write({new: project.read(old), old: None})
        project.write(self.label.get("write", {}) | dict.fromkeys(self.label.get("delete", [])))
        return project

    def files(self):
        label, moves = self.label, self.label.get("move", {})
        edited = [file for file, _, _ in label.get("edit", [])]
        return {*edited, *label.get("write", {}), *label.get("delete", []), *moves, *moves.values()}


def load(groups):
    return [
        Change(name, group, label)
        for group in groups
        for name, label in yaml.safe_load((HERE / f"{group}.yml").read_text()).items()
    ]


def self_check(changes, folder):
    """The labels' one claim that dbt itself can confirm: whether the project still builds."""
    wrong = []
    for change in changes:
        project = change.make(folder / change.name)
        # Sources name the seeds' tables, and dbt does not know to load those first.
        builds = all(project.dbt(verb, check=False).code == 0 for verb in ("seed", "build"))
        if builds != change.label.get("builds", True):
            wrong.append(change.name)
    print(f"{len(changes) - len(wrong)} of {len(changes)} build as labelled", *wrong, sep="\n  ")
    return bool(wrong)


def review(changes, folder):
    folders = [folder / change.name for change in changes]
    for change, place in zip(changes, folders, strict=True):
        if not place.exists():
            change.make(place)
    return run("review", *folders, "--format", "json", "--quiet", timeout=3600).reports


def impacted(report):
    return {name for finding in report.get("findings", []) for name in finding["impacted"]}


def cited(report):
    return [policy["id"] for policy in report.get("policies", [])]


def is_dropped(change, report):
    listed = {entry["file"] for entry in report.get("files", [])}
    return "severity" not in report or not change.files() <= listed


def misses(change, report):
    label = change.label
    if is_dropped(change, report):
        yield f"dropped: {report.get('error', {}).get('message', 'a changed file is not listed')}"
        return
    if report["severity"] != label["severity"]:
        rules = ", ".join(finding["rule"] for finding in report["findings"])
        yield f"severity {report['severity']} ({rules}), labelled {label['severity']}"
    if wrong := [policy for policy in cited(report) if policy not in label["policies"]]:
        yield f"cites {', '.join(wrong)}"
    if lacking := [policy for policy in label["policies"] if policy not in cited(report)]:
        yield f"does not cite {', '.join(lacking)}"
    if "impacted" in label and impacted(report) != set(label["impacted"]):
        yield f"impacted {sorted(impacted(report))}, labelled {sorted(label['impacted'])}"


def share(truths):
    truths = list(truths)
    return sum(truths), len(truths)


def score(changes, reports):
    """Each figure as (right, out of), so that more is always better."""
    pairs = list(zip(changes, reports, strict=True))
    flags = [(c.label["severity"] in FLAGGED, r.get("severity") in FLAGGED) for c, r in pairs]
    harmless = [r for c, r in pairs if c.label["severity"] == "none"]
    return {
        "precision": share(due for due, raised in flags if raised),
        "recall": share(raised for due, raised in flags if due),
        "harmless not flagged": share(r.get("severity") not in FLAGGED for r in harmless),
        "not dropped": share(not is_dropped(c, r) for c, r in pairs),
        "exact severity": share(r.get("severity") == c.label["severity"] for c, r in pairs),
        "policy precision@3": share(p in c.label["policies"] for c, r in pairs for p in cited(r)),
        "policy recall": share(p in cited(r) for c, r in pairs for p in c.label["policies"]),
        "exact blast radius": share(
            impacted(r) == set(c.label["impacted"]) for c, r in pairs if "impacted" in c.label
        ),
    }


def evaluate(name, changes, folder, recorded):
    """Prints one set's figures and misses, and gives the figures."""
    reports = review(changes, folder)
    print(f"\nreview, {name} set: {len(changes)} changes")
    figures = {}
    for figure, (right, total) in score(changes, reports).items():
        figures[figure] = round(right / total, 3) if total else 1.0
        floor = f"recorded {recorded[figure]:.3f}" if figure in recorded else ""
        print(f"  {figure:22}{figures[figure]:.3f}  {f'{right}/{total}':10}{floor}")
    for change, report in zip(changes, reports, strict=True):
        for miss in misses(change, report):
            print(f"  miss: {change.name}: {miss}")
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="sets or changes; no figure is then held")
    parser.add_argument("--self-check", action="store_true", help="build each change with dbt")
    parser.add_argument("--record", action="store_true", help="write recorded.json")
    parser.add_argument("--keep", type=Path, help="keep the projects here, and reuse them")
    args = parser.parse_args()
    recorded = json.loads(RECORDED.read_text()) if RECORDED.exists() else {}
    folder = args.keep.resolve() if args.keep else Path(tempfile.mkdtemp())
    failed = False
    try:
        for name, groups in SETS.items():
            changes = [c for c in load(groups) if not args.names or {name, c.name} & {*args.names}]
            if changes and args.self_check:
                failed |= self_check(changes, folder)
            elif changes:
                floors = {} if args.names or args.record else recorded.get(name, {})
                recorded[name] = figures = evaluate(name, changes, folder, floors)
                if dropped := [figure for figure in floors if figures[figure] < floors[figure]]:
                    print(f"  BELOW THE RECORD: {', '.join(dropped)}")
                    failed = True
    finally:
        if not args.keep:
            shutil.rmtree(folder)
    if args.record and not args.names:
        RECORDED.write_text(json.dumps(recorded, indent=2) + "\n")
    return failed


if __name__ == "__main__":
    sys.exit(main())
