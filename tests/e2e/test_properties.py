"""What holds for any case, tried on a seeded sample that is also reformatted at random.

Pack.check adds, for every case, that a repair changes only the span of its fault.
"""

import random
from dataclasses import replace

import pytest

from harness.cases import load_cases
from harness.pack import Pack
from mutator.rewrites import LAYOUTS, windows_line_ends

SELF_CONTAINED = [
    case
    for case in load_cases()
    if case.pack == "main"
    and case.twin
    and not (case.files or case.committed or case.others or case.crlf)
]


def reformatted(case, generator):
    sql = case.sql
    for layout in generator.sample(LAYOUTS, 2):
        sql = sql if layout is windows_line_ends else layout(sql, generator)
    crlf = generator.random() < 0.3
    return replace(case, name=f"{case.name}_again", sql=sql, crlf=crlf, contains=[])


@pytest.fixture(
    scope="module",
    params=[
        (1, 10),
        *(pytest.param((s, len(SELF_CONTAINED)), marks=pytest.mark.slow) for s in (2, 3)),
    ],
    ids=lambda param: f"seed{param[0]}",
)
def sample(request, tmp_path_factory):
    seed, size = request.param
    generator = random.Random(seed)
    pairs = [
        (case, reformatted(case, generator)) for case in generator.sample(SELF_CONTAINED, size)
    ]
    cases = [case for pair in pairs for case in pair]
    return Pack(tmp_path_factory.mktemp("properties") / "shop", cases), pairs


def test_reformatting_changes_no_verdict(sample):
    pack, pairs = sample

    def verdicts(case):
        """A case and its copy are siblings, and only the later of two reports on both."""
        return {
            (result["check"], finding["kind"], finding["status"])
            for result in pack.verified["results"]
            for finding in result["findings"]
            if result["model"] == case.name and finding["kind"] != "contradicts-sibling"
        }

    assert {a.name: verdicts(a) for a, _ in pairs} == {a.name: verdicts(b) for a, b in pairs}


def test_reformatted_faults_are_repaired_in_their_span(sample):
    pack, pairs = sample
    for _, case in pairs:
        pack.check(case)


def test_second_step8_changes_nothing(sample, tmp_path):
    pack, _ = sample
    project = pack.project.copy(tmp_path / "again")
    report = project.step8()
    assert (report["fixes"], report.code) == ([], pack.repaired.code)
    assert project.sources() == pack.after.files


def test_undo_restores_the_bytes(sample, tmp_path):
    pack, _ = sample
    project = pack.project.copy(tmp_path / "undone")
    assert project.sources() != pack.before.files
    for _ in range(pack.runs_that_edited):
        assert project.run("undo").code == 0
    assert project.sources() == pack.before.files
