"""Scores the program on real bugs, each beside its fixed twin, and holds it to recorded.json.
tests/eval/README.md has the method."""

import argparse
import json
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import styles
import yaml

from harness import Project

HERE = Path(__file__).parent
RECORDED = HERE / "recorded.json"
PROJECT = """{name: shop, profile: shop,
    models: {+materialized: table, shop: {staging: {+materialized: view}}}}"""
SUGGESTIONS_SHOWN = 3


class CaseSet:
    def __init__(self, folder, names):
        self.folder = folder
        listed = yaml.safe_load((folder / "cases.yml").read_text())
        self.cases = [c for c in listed if not names or {c["name"], c["group"]} & set(names)]

    def files(self, part, destination):
        return {
            f"{destination}/{case['name']}/{path.name}": path.read_bytes()
            for case in self.cases
            for path in (self.folder / part / case["name"]).glob("*")
        }

    def build(self, root, version):
        """Seeds and staging are committed, and the models of `version` are the change."""
        seeds = self.files("seeds", "seeds")
        macros = {f"macros/{p.name}": p.read_bytes() for p in self.folder.glob("macros/*")}
        base = (
            {"dbt_project.yml": PROJECT} | macros | seeds | self.files("staging", "models/staging")
        )
        project = self.create(root, base)
        project.write(self.files(version, "models/marts"))
        loaded_twice = [c for c in self.cases if (self.folder / "first_load" / c["name"]).is_dir()]
        if loaded_twice:
            project.write(self.files("first_load", "seeds"))
            self.make(project, *(f"+{case['model']}" for case in loaded_twice))
            project.write(seeds)
        self.make(project)
        return project

    def create(self, root, files):
        return Project.create(root, files)

    def make(self, project, *select):
        project.build(*select)

    def step8(self, project, findings, *options):
        project.step8(*options)

    def tables(self, project, cases=None):
        with project.warehouse.session(project) as query:
            answers = {
                c["name"]: query(f"from {c.get('judged_on', c['model'])}")
                for c in (self.cases if cases is None else cases)
            }
        return {name: answer and sorted(map(repr, answer[1])) for name, answer in answers.items()}

    def owner(self, model):
        paths = (path for path in self.folder.glob(f"*/*/{model}.*"))
        return next((path.parent.name for path in paths), None)


class RestyledCases(CaseSet):
    """Each case is written again in a style, unless that changes its rows or does not build."""

    def __init__(self, folder, names, style):
        super().__init__(folder, names)
        names = [case["name"] for case in self.cases if not case.get("in_layout")]
        self.styles = {name: styles.choose(style, name) for name in names}

    def build(self, root, version):
        project = super().build(root, version)
        before = self.tables(project)
        own = {
            path: text.decode()
            for path, text in self.files(version, "models/marts").items()
            if path.endswith(".sql")
            and b"incremental" not in text
            and Path(path).parent.name in self.styles
        }
        case_of = {path: Path(path).parent.name for path in own}
        unbuilt = self.rebuild(
            project, {path: styles.restyled(own[path], self.styles[case_of[path]]) for path in own}
        )
        spoiled = unbuilt | {n for n, rows in self.tables(project).items() if rows != before[n]}
        assert len(spoiled) <= len(self.cases) / 4 + 1, f"the style spoils too many: {spoiled}"
        if spoiled:
            assert not self.rebuild(project, {p: own[p] for p in own if case_of[p] in spoiled})
        return project

    def rebuild(self, project, files):
        """Gives the cases that do not build."""
        project.write(files)
        project.dbt("run", "--select", *(f"path:{path}+" for path in files), check=False)
        results = json.loads(project.read("target/run_results.json"))["results"]
        return {self.owner(r["unique_id"].split(".")[2]) for r in results if r["status"] == "error"}


class Side:
    """What becomes of all the bugs, or of all the twins."""

    def __init__(self, case_set, root, version):
        self.project = project = case_set.build(root / version, version)
        self.built = case_set.tables(project)
        self.sources = project.sources()
        self.findings = {case["name"]: [] for case in case_set.cases}
        for result in project.verify()["results"]:
            for finding in result["findings"]:
                if finding["status"] in ("FAIL", "WARN", "SKIP"):
                    key = (result["model"], result["check"], finding["kind"])
                    self.findings[case_set.owner(result["model"])].append(finding | {"key": key})
        case_set.step8(project, self.findings)
        self.unasked = case_set.tables(project)
        if version == "bugs":
            case_set.step8(project, self.findings, "--accept", "all", "--full-refresh")
        self.accepted = case_set.tables(project)
        self.edited = {Path(name).parent.name for name in project.edited(self.sources)}


def judge(name, bug, twin):
    on_twin = {finding["key"] for finding in twin.findings[name]}
    right = twin.built[name]
    is_edited = name in bug.edited
    return {
        "flagged": any(
            f["status"] != "SKIP" and f["key"] not in on_twin for f in bug.findings[name]
        ),
        "repaired": is_edited and bug.accepted[name] == right,
        "misrepaired": is_edited and bug.accepted[name] != right,
        "quiet": not on_twin,
        "harmed": twin.unasked[name] != right or bug.unasked[name] not in (bug.built[name], right),
    }


def right_among_suggestions(case_set, bug, twin, names):
    """Of the cases `names`, those for which some one suggestion gives the twin's rows."""
    diffs = {
        name: [s["diff"] for f in bug.findings[name] for s in f.get("suggestions", [])]
        for name in names
    }
    found = set()
    for rank in range(SUGGESTIONS_SHOWN):
        bug.project.write(bug.sources)
        for diff in (listed[rank] for listed in diffs.values() if rank < len(listed)):
            subprocess.run(["git", "apply"], input=diff.encode(), cwd=bug.project.root, check=True)
        bug.project.dbt("run", "--full-refresh", check=False)
        tables = case_set.tables(bug.project)
        found |= {n for n in names if rank < len(diffs[n]) and tables[n] == twin.built[n]}
    return found


def show(case_set, scores, bug, twin, is_verbose):
    for case in case_set.cases if is_verbose else []:
        print(
            f"{case['name']:30}", *(word for word, holds in scores[case["name"]].items() if holds)
        )
        for label, side in (("", bug), ("twin: ", twin)):
            for finding in side.findings[case["name"]]:
                print(f"    {label}{finding['status']} {finding['key'][1]}: {finding['message']}")
    for group in dict.fromkeys(case["group"] for case in case_set.cases):
        own = [scores[case["name"]] for case in case_set.cases if case["group"] == group]
        print(
            f"{group:10} of {len(own)}:", ", ".join(f"{sum(s[w] for s in own)} {w}" for w in own[0])
        )


def regressions(scores, recorded):
    for name, score in scores.items():
        if score["harmed"]:
            yield f"{name} is harmed"
        yield from (f"{name} is no longer {w}" for w in recorded.get(name, []) if not score[w])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="cases or groups (default: all)")
    parser.add_argument(
        "--set", type=Path, default=HERE / "cases", help="other cases, in this form"
    )
    parser.add_argument(
        "--style", choices=[*styles.STYLES, "mixed"], help="write the models again in this style"
    )
    parser.add_argument("--record", action="store_true", help="accept these figures")
    parser.add_argument("--ranks", action="store_true", help="try the later suggestions too")
    parser.add_argument("-v", "--verbose", action="store_true", help="show each case's findings")
    options = parser.parse_args()
    if options.record and options.style:
        parser.error("only the cases as they are written can be recorded")
    case_set = (
        RestyledCases(options.set, options.names, options.style)
        if options.style
        else CaseSet(options.set, options.names)
    )
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as pool:
        bug, twin = pool.map(
            lambda version: Side(case_set, Path(folder), version), ("bugs", "fixed")
        )
        scores = {case["name"]: judge(case["name"], bug, twin) for case in case_set.cases}
        if options.ranks:
            others = [name for name, score in scores.items() if not score["repaired"]]
            later = right_among_suggestions(case_set, bug, twin, others)
            for name, score in scores.items():
                score["right among three"] = score["repaired"] or name in later
    show(case_set, scores, bug, twin, options.verbose)
    if options.record:
        good = ("flagged", "repaired", "quiet")
        lines = [f'  "{n}": {json.dumps([w for w in good if s[w]])}' for n, s in scores.items()]
        RECORDED.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    return "\n".join(regressions(scores, json.loads(RECORDED.read_text()))) or None


if __name__ == "__main__":
    sys.exit(main())
