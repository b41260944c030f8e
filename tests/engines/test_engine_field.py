"""The real bugs of tests/eval/field are flagged and repaired as they are on DuckDB."""

import json
import shutil
from collections import defaultdict
from pathlib import Path

import pytest
import run as field

from harness import Project

FOLDER = field.HERE / "cases"
NAMES = [case["name"] for case in field.CaseSet(FOLDER, []).cases]


def needs_updates(name):
    return any("incremental" in path.read_text() for path in FOLDER.glob(f"*/{name}/*.sql"))


class EngineCases(field.CaseSet):
    """A case that does not build, as a bug or as its twin, is taken out and noted in `errors`."""

    def __init__(self, names, engine, repaired):
        super().__init__(FOLDER, names)
        self.engine, self.repaired = engine, repaired
        self.errors = {}
        self.project = None

    def build(self, root, version):
        """Seeds are most of a build, so the bugs take the place of their twins."""
        if not self.project or any(needs_updates(case["name"]) for case in self.cases):
            self.project = super().build(root, version)
        else:
            shutil.rmtree(self.project.root / "models/marts")
            self.project.write(self.files(version, "models/marts"))
            self.project.build("path:models/marts", check=False)
            self.take_out_unbuilt(self.project)
        return self.project

    def step8(self, project, findings, *options):
        """Only of the cases in which it could edit."""
        statuses = {"FAIL", "WARN"} if options else {"FAIL"}
        names = [
            name
            for name, found in findings.items()
            if name in self.repaired and any(f["status"] in statuses for f in found)
        ]
        if names:
            project.step8(*options, "--select", *(f"path:models/marts/{n}" for n in sorted(names)))

    def tables(self, project):
        cases = [case for case in self.cases if case["name"] in self.repaired]
        return defaultdict(list, super().tables(project, cases))

    def files(self, part, destination):
        texts = {name: data.decode() for name, data in super().files(part, destination).items()}
        return self.engine.translated(texts)

    def create(self, root, files):
        """The engine translates what a new project has, so that must not be translated yet."""
        files |= super().files("staging", "models/staging")
        return Project.create(root, files, warehouse=self.engine)

    def make(self, project, *select):
        assert project.build(*select, check=False).code < 2, project.read("logs/dbt.log")[-3000:]
        if not select:
            self.take_out_unbuilt(project)

    def take_out_unbuilt(self, project):
        for result in json.loads(project.read("target/run_results.json"))["results"]:
            if result["status"] == "error":
                model = result["unique_id"].split(".")[2]
                self.errors.setdefault(self.owner(model), result["message"])
        if paths := [name for name in project.sources() if Path(name).parent.name in self.errors]:
            project.git("rm", "-qf", "--ignore-unmatch", *paths)
            project.git("commit", "-q", "--allow-empty", "-m", "remove")
            project.write({path: None for path in paths if (project.root / path).exists()})
        self.cases = [case for case in self.cases if case["name"] not in self.errors]


@pytest.fixture(scope="module")
def sides(engine, chosen, repaired, tmp_path_factory):
    """For each case: the error of its build, or what became of the bugs and of the twins."""
    found = {}
    for updates in (False, True):
        names = [n for n in chosen if needs_updates(n) == updates and n not in engine.differs]
        if names:
            cases = EngineCases(names, engine.that_updates() if updates else engine, repaired)
            root = tmp_path_factory.mktemp("field")
            twins, bugs = (field.Side(cases, root, version) for version in ("fixed", "bugs"))
            found |= dict.fromkeys(names, (bugs, twins)) | cases.errors
    return found | engine.differs


@pytest.mark.parametrize("case", NAMES)
def test_field_case(sides, repaired, unwritten, case):
    if isinstance(sides[case], str):
        unwritten[case] = sides[case]
        pytest.skip("it cannot be written here")
    said = [[(f["status"], f["message"]) for f in side.findings[case]] for side in sides[case]]
    score = {case: field.judge(case, *sides[case])}
    recorded = json.loads(field.RECORDED.read_text()).get(case, [])
    wanted = [word for word in recorded if word != "repaired" or case in repaired]
    assert not list(field.regressions(score, {case: wanted})), said
