"""The errors that end pin, trace and undo are masked, as those in a report are."""

from harness import Project

PEOPLE = "select 1 as id, 'zelda' || '@example.com' as email"
MARKED = "models: [{name: people, columns: [{name: email, config: {meta: {pii: true}}}]}]"
CASTS = """{{ config(materialized='table') }}
    select id, case when id > 9 then cast(email as int) end as n from {{ ref('people') }}
    where id > 9 or id not in (select * from (values (5), (null)) as t(id))"""


def test_no_command_ends_by_quoting_a_value(tmp_path):
    people = "{{ config(materialized='table') }}" + PEOPLE
    project = Project.create(tmp_path / "p", {"models/people.sql": people, "models/s.yml": MARKED})
    project.write({"models/casts.sql": CASTS})
    project.build()
    assert project.step8()["fixes"]
    project.execute("update people set id = 10")
    undone = project.run("undo")
    assert "does not build" in undone.stdout
    assert "zelda" not in undone.stdout + undone.stderr

    project.env["TOKEN"] = "hunter-99-xyz"
    bad = """models: [{name: plain, config: {materialized: ["{{ env_var('TOKEN') }}"]}}]"""
    project.write({"models/bad.yml": bad, "models/plain.sql": "select 1 as id"})
    for command in ("pin", "trace"):
        said = project.run(command, "people").stderr
        assert "env_var('TOKEN')" in said
        assert "hunter" not in said
