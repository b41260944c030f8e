"""Runs many cases in one project, so that one build, one verify and one step8 serve them all."""

import json
import re
import subprocess
from collections import Counter
from dataclasses import dataclass

from harness.dbt import shared_dbt
from harness.environment import BINARY, clean_environment
from harness.project import SPEC
from harness.shop import copy_shop

CORE_CHECKS = [f"structure.{n}" for n in range(1, 6)] + [f"value.{n}" for n in range(1, 4)]
_COMMENT = re.compile(r"--[^\r\n]*|/\*.*?\*/|\{#.*?#\}", re.DOTALL)


@dataclass
class State:
    """The files, and the rows of each relation and query that a case names."""

    files: dict
    data: dict

    def text(self, name):
        return self.files.get(name, b"").decode()


class Pack:
    """`llm` holds options that give step8 an LLM, which must then repair `repair: llm`."""

    def __init__(self, repo, cases, warehouse=None, llm=(), env=None, disturbs=False):
        self.cases = cases + [case.twin for case in cases if case.twin]
        self.llm = list(llm)
        self.project = copy_shop(repo, warehouse=warehouse)
        self.project.env |= env or {}
        self.args = self._arguments(cases)
        self._build()
        self.before = self._state()
        self.verified = self.project.verify(*self.args)
        assert "error" not in self.verified, self.verified["error"]
        self.disturbed = self._fail_each_query() if disturbs else None
        self.edited_by_verify = self.project.edited(self.before.files)
        self._repair()
        self.after = self._state()

    def _repair(self):
        self.repaired = self.project.step8(*self.args, *self.llm)
        self.edited_unasked = self.project.edited(self.before.files)
        self.runs_that_edited = int(bool(self.edited_unasked))
        self._accept(self.args)

    def _accept(self, args):
        accepted = set()
        options = [*args, *self.llm, *["--full-refresh"] * self.cases[0].refreshes]
        while ids := self._suggestions() - accepted:
            accepted |= ids
            fixes, sources = self.repaired["fixes"], self.project.sources()
            self.repaired = self.project.step8(*options, "--accept", ",".join(ids))
            self.repaired["fixes"] += fixes
            self.runs_that_edited += bool(self.project.edited(sources))

    def _fail_each_query(self):
        """The lines of tests/e2e/fail_each_query.c, while the project still has its faults."""
        command = [BINARY.parent / "tests/e2e/fail_each_query", self.project.root, *self.args]
        env = clean_environment(shared_dbt() | self.project.env)
        return subprocess.check_output(command, env=env, text=True).splitlines()

    def _suggestions(self):
        """The ids of the findings that the cases with `repair: suggested` are about."""
        return {
            finding["id"]
            for case in self._cases_to_repair()
            if case.repair == "suggested"
            for model, checks in case.expected.items()
            for check in checks
            for finding in self.repaired.findings(model, check)
            if finding.get("suggestions")
        }

    @staticmethod
    def _arguments(cases):
        assert all(case.args == cases[0].args for case in cases), "one pack, one set of options"
        task = " ".join(case.task for case in cases if case.task)
        return cases[0].args + (["--task", task] if task else [])

    def _build(self):
        project = self.project
        for case in self.cases:
            project.write(case.common_files() | case.files_at_base())
        project.commit()
        for case in self.cases:
            project.write(case.files_changed())
        if sections := [f"## Model: {c.name}\n{c.spec}" for c in self.cases if c.spec]:
            project.write({SPEC: "\n".join(sections)})
        selection = ["path:models/cases", "path:seeds/cases"]
        if unbuilt := [name for case in self.cases for name in case.unbuilt]:
            selection += ["--exclude", *unbuilt]
        done = project.build(*selection, check=False)
        assert done.code < 2, done.stdout[-3000:]
        results = json.loads(project.read("target/run_results.json"))["results"]
        self.build_errors = {
            result["unique_id"].split(".", 2)[2]: result["message"]
            for result in results
            if result["status"] == "error"
        }
        self._after_build()

    def _after_build(self):
        for case in self.cases:
            if case.after_build:
                self.project.execute(case.after_build)

    def _cases_to_repair(self):
        return self.cases

    def _state(self):
        cases = self._cases_to_repair()
        relations = {case.name for case in cases}
        relations |= {name for case in cases for name in case.frozen}
        queries = {sql for case in cases for sql in (case.got, case.want) if sql}
        with self.project.warehouse.session(self.project) as session:
            data = {name: _rows_by_name(session, name) for name in relations}
            data |= {sql: _rows(session, sql) for sql in queries}
            data |= {_got(case): _rows(session, _got(case)) for case in cases if case.want}
        return State(self.project.sources(), data)

    def edited(self):
        return {name for name, _ in self.before.files.items() ^ self.after.files.items()}

    def check(self, case):
        for one in filter(None, (case.twin, case)):
            errors = [message for model, message in self.build_errors.items() if one.owns(model)]
            assert not errors, "the case does not build"
            self._check_verdicts(one)
            self._check_what_is_left(one)
            self._check_files(one)
            self._check_data(one)

    def check_whole(self):
        """What holds for the run, beyond each case."""
        assert not self.build_errors and not self.edited_by_verify
        for report in (self.verified, self.repaired):
            alarms = report.having("FAIL", "SKIP")
            assert not {m for m, _ in alarms if not any(case.owns(m) for case in self.cases)}
            assert report.code == (1 if report.having("FAIL") else 3 if alarms else 0)
        assert self.edited() <= {SPEC}.union(*(case.paths for case in self.cases))

    def _is_repaired(self, case):
        return case.repair in ("rule", "suggested") or (case.repair == "llm" and bool(self.llm))

    def _check_verdicts(self, case):
        report = self.verified
        for model, checks in case.expected.items():
            assert all(report.status(model, check) for check in CORE_CHECKS), f"no {model}"
            for check, allowed in checks.items():
                assert report.status(model, check) in allowed, (
                    f"{model} {check} should be {allowed}: {_explain(report, model, check)}"
                )
        for model, check in report.having("FAIL", "SKIP"):
            listed = case.expected.get(model, {})
            is_unbuilt = any("FAIL" in listed.get(c, []) for c in ("build", "structure.1"))
            is_expected = check in listed or (is_unbuilt and report.status(model, check) == "SKIP")
            assert not case.owns(model) or is_expected, (
                f"false alarm: {model} {check}: {_explain(report, model, check)}"
            )
        said = json.dumps([report.findings(case.name, check) for check in case.expect])
        fold = str.lower if getattr(self.project.warehouse, "shouts_names", False) else str
        for piece in case.says:
            assert fold(piece) in fold(said), f"no finding says {piece!r}: {said}"

    def _check_what_is_left(self, case):
        left = [key for key in self.repaired.having("FAIL") if case.owns(key[0])]
        if case.repair and not self._is_repaired(case):
            assert left, "step8 dropped a FAIL that it did not repair"
        else:
            assert not left, f"left after step8: {self._why_left(*left[0])}"

    def _why_left(self, model, check):
        report = self.repaired
        tried = report.get("taken_back", []) + report.get("withheld", [])
        reasons = [(fix.get("new"), fix["reason"]) for fix in tried if fix["model"] == model]
        return f"{model} {check}: {_explain(report, model, check)} {reasons}"

    def _check_files(self, case):
        expected = case.files_to_repair if self._is_repaired(case) else set()
        assert self.edited() & case.paths == expected, (
            f"it now reads:\n{self.after.text(case.path)}"
        )
        if case.repair == "suggested" and not self.llm:
            assert bool(self.edited_unasked & case.paths) == case.partly_proven, "wrong grade"
        spec = self.after.text(SPEC)
        for name in expected:
            old, new = self.before.text(name), self.after.text(name)
            assert new.count("\r\n") == (new.count("\n") if case.crlf else 0), "line ends changed"
            for kept in _COMMENT.findall(old) + case.contains:
                assert kept in new, f"{kept!r} is not in:\n{new}"
            fixed = {fix["model"] for fix in self.repaired["fixes"] if fix.get("file") == name}
            assert fixed and all(f"## Model: {model}\n" in spec for model in fixed)
        if case.twin and case.repair != "llm":
            rest = iter(repaired := self.after.text(case.path))
            assert all(c in rest for c in case.outside_fault), f"edited elsewhere:\n{repaired}"
        for piece in case.spec_contains:
            assert piece in spec, f"the spec lacks {piece!r}"

    def _check_data(self, case):
        before, after = self.before.data, self.after.data
        shown = self.after.text(case.path)
        if case.twin:
            starts_right = before[case.name] == before[case.twin.name]
            assert case.same_data or not starts_right, "the case marks a fault that changes nothing"
        if not self._is_repaired(case):
            assert after[case.name] == before[case.name], "the data changed without a repair"
        elif case.twin:
            assert after[case.name] == after[case.twin.name], f"wrong data from:\n{shown}"
        if case.want and (self._is_repaired(case) or not (case.repair or case.twin)):
            assert after[case.want] is not None, "the `want` query fails"
            assert after[_got(case)] == after[case.want], f"wrong data from:\n{shown}"
        for name in case.frozen:
            assert before[name] and after[name] == before[name], f"{name} was rebuilt"


def _got(case):
    return case.got or f"select * from {case.name}"


def _hashable(row):
    return tuple(repr(value) if isinstance(value, list | dict) else value for value in row)


def _rows(session, sql):
    answer = session(sql)
    return answer and Counter(map(_hashable, answer[1]))


def _rows_by_name(session, relation):
    """Ignores column order, since a repair may put a column back anywhere."""
    answer = session(f"select * from {relation}")
    if not answer:
        return None
    names = [name.lower() for name in answer[0]]
    rows = (zip(names, _hashable(row), strict=True) for row in answer[1])
    return sorted(names), Counter(map(frozenset, rows))


def _explain(report, model, check):
    if not report.status(model, check):
        return "no result"
    return [report.status(model, check), *(f["message"] for f in report.findings(model, check))]


class Packs:
    """Builds each pack when a test first needs it, from the cases that pytest selected."""

    def __init__(self, request, warehouse=None):
        items = [item for item in request.session.items if item.module is request.module]
        chosen = (item.callspec.params.get("case") for item in items if hasattr(item, "callspec"))
        self._cases = list({case.name: case for case in chosen if case}.values())
        self._folders = request.getfixturevalue("tmp_path_factory")
        self._options = {
            "warehouse": warehouse,
            "disturbs": any("a_query_that_fails" in item.name for item in items),
        }
        self._packs = {}

    def __getitem__(self, name):
        if name not in self._packs:
            self._packs[name] = None
            cases = [case for case in self._cases if case.pack == name]
            self._packs[name] = Pack(self._folders.mktemp(name) / "shop", cases, **self._options)
        assert self._packs[name], f"pack {name} did not run: see its first test"
        return self._packs[name]

    def is_selected(self, name):
        return any(case.pack == name for case in self._cases)
