"""The project that the tests of `review` change."""

import json

import pytest

from harness import ROOT, Project

BOOKSHOP = ROOT / "tests/eval/review/projects/bookshop"


@pytest.fixture
def bookshop(tmp_path):
    return Project.create(tmp_path / "repo", template=BOOKSHOP, folder="transform")


@pytest.fixture(scope="session")
def compiled_bookshop(tmp_path_factory):
    project = Project.create(tmp_path_factory.mktemp("review") / "repo", template=BOOKSHOP)
    project.write({".gitignore": "target\nlogs\n*.duckdb\n.user.yml\n"})
    project.commit()
    project.dbt("compile")
    return project


@pytest.fixture
def changed(compiled_bookshop, tmp_path):
    """Reviews a change of SQL from two manifests, which needs no dbt."""
    project = compiled_bookshop.copy(tmp_path / "repo")
    base, head = project.root / "target/manifest.json", tmp_path / "head.json"

    def make(model="channel_mix", old="group by", new="where channel <> 'app' group by"):
        manifest = json.loads(base.read_text())
        node = manifest["nodes"][f"model.bookshop.{model}"]
        for field in ("raw_code", "compiled_code"):
            assert old in node[field]
            node[field] = node[field].replace(old, new)
        head.write_text(json.dumps(manifest))
        return project, ["--base-manifest", base, "--manifest", head]

    return make
