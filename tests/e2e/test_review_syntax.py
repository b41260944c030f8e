"""DuckDB, and not our parser, says whether SQL has a syntax error."""

from harness import Project

CHANGED = {
    "factorial": "select 4! as id",
    "shown": "from (show tables)",
    "typo": "select 1 as id from range(3) where",
}


def test_only_what_duckdb_refuses_is_invalid(tmp_path):
    project = Project.create(tmp_path / "p", {f"models/{n}.sql": "select 0 as id" for n in CHANGED})
    project.write({f"models/{name}.sql": sql for name, sql in CHANGED.items()})
    findings = project.report("review")["findings"]
    assert [f["model"] for f in findings if f["severity"] == "high"] == ["typo"]
