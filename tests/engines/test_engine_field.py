"""The real bugs of tests/eval/field are flagged and repaired as they are on DuckDB."""

import json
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

    def __init__(self, names, engine):
        super().__init__(FOLDER, names)
        self.engine = engine
        self.errors = {}

    def files(self, part, destination):
        texts = {name: data.decode() for name, data in super().files(part, destination).items()}
        return self.engine.translated(texts)

    def create(self, root, files):
        """The engine translates what a new project has, so that must not be translated yet."""
        files |= super().files("staging", "models/staging")
        return Project.create(root, files, warehouse=self.engine)

    def make(self, project, *select):
        assert project.build(*select, check=False).code < 2, project.read("logs/dbt.log")[-3000:]
        if select:
            return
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
def sides(engine, chosen, tmp_path_factory):
    """For each case: the error of its build, or what became of the bugs and of the twins."""
    found = {}
    for updates in (False, True):
        names = [n for n in chosen if needs_updates(n) == updates and n not in engine.differs]
        if names:
            cases = EngineCases(names, engine.that_updates() if updates else engine)
            root = tmp_path_factory.mktemp("field")
            pair = [field.Side(cases, root, version) for version in ("bugs", "fixed")]
            found |= dict.fromkeys(names, pair) | cases.errors
    return found | engine.differs


@pytest.mark.parametrize("case", NAMES)
def test_field_case(sides, unwritten, case):
    if isinstance(sides[case], str):
        unwritten[case] = sides[case]
        pytest.skip("it cannot be written here")
    said = [[(f["status"], f["message"]) for f in side.findings[case]] for side in sides[case]]
    score = {case: field.judge(case, *sides[case])}
    assert not list(field.regressions(score, json.loads(field.RECORDED.read_text()))), said
