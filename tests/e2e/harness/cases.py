"""Reads tests/e2e/cases, whose README has the format, and the examples of reference/."""

import re
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import PurePath

import yaml

from harness.environment import ROOT

_CHOICE = re.compile(r"\[\[(.*?) ?=> ?(.*?)\]\]", re.DOTALL)
_WRONG, _RIGHT = r"\1", r"\2"
_CASES = ROOT / "tests/e2e/cases"
QUIET = ["PASS", "N/A"]


@dataclass
class Case:
    name: str
    why: str
    sql: str | None = None
    base: str | None = None
    yml: dict | None = None
    unique: str | None = None
    spec: str | None = None
    files: dict = field(default_factory=dict)
    committed: dict = field(default_factory=dict)
    common: dict = field(default_factory=dict)
    crlf: bool = False
    unbuilt: list = field(default_factory=list)
    after_build: str | None = None
    args: list = field(default_factory=list)
    refreshes: bool = False
    task: str | None = None
    pack: str = "main"
    only: str | None = None
    expect: dict = field(default_factory=dict)
    others: dict = field(default_factory=dict)
    twin_expect: dict | None = None
    says: list = field(default_factory=list)
    repair: str | None = None
    partly_proven: bool = False
    edits: list | None = None
    same_data: bool = False
    got: str | None = None
    want: str | None = None
    frozen: list = field(default_factory=list)
    contains: list = field(default_factory=list)
    spec_contains: list = field(default_factory=list)
    shows: tuple | None = None  # the check and the kind whose example it is

    def __str__(self):
        return self.name

    @property
    def path(self):
        return _path(f"{self.name}.sql")

    @property
    def text(self):
        """The model as the user wrote it, with the fault."""
        return _CHOICE.sub(_WRONG, self.sql or self.base)

    @property
    def solution(self):
        """The model without the fault."""
        return _CHOICE.sub(_RIGHT, self.sql or self.base)

    @property
    def outside_fault(self):
        """The text that a repair has no reason to touch."""
        return _CHOICE.sub("", self.sql)

    @property
    def twin(self):
        """The solution as a case of its own, or None if the SQL marks no fault."""
        if not self.sql or not _CHOICE.search(self.sql):
            return None
        quiet = dict.fromkeys(self.expect, QUIET)
        name = f"{self.name}_twin"
        twin = Case(name, self.why, self.solution, self.base, self.yml, self.unique, self.spec)
        expect = quiet if self.twin_expect is None else self.twin_expect
        return replace(twin, crlf=self.crlf, expect=expect, want=self.want)

    @property
    def expected(self):
        """model -> check -> the statuses allowed."""
        models = {self.name: self.expect} if self.sql or self.base else {}
        return {
            model: {check: [s] if isinstance(s, str) else s for check, s in checks.items()}
            for model, checks in (models | self.others).items()
        }

    def check_shown(self, report):
        """The wrong example has the finding that it stands under, and the right one has not."""
        check, kind = self.shows
        for one in filter(None, (self, self.twin)):
            findings = report.findings(one.name, check)
            kinds = {f["kind"] for f in findings if f["status"] in ("FAIL", "WARN")}
            assert (kind in kinds) == (one is self), f"{one.name} has {kinds}, for {kind}"

    @property
    def files_to_repair(self):
        return {self.path} if self.edits is None else {_path(name) for name in self.edits}

    @property
    def paths(self):
        return self.files_at_base().keys() | self.files_changed().keys()

    def owns(self, model):
        stems = {PurePath(path).stem for path in self.paths}
        return model.replace(".v", "_v") in stems or model in self.others

    def files_at_base(self):
        model = {f"{self.name}.sql": self.base} | self._properties() if self.base else {}
        return self._encode(model | self.committed)

    def files_changed(self):
        model = {f"{self.name}.sql": self.text} | self._properties() if self.sql else {}
        return self._encode(model | self.files)

    def common_files(self):
        return {_path(name): text for name, text in self.common.items()}

    def _properties(self):
        if self.yml is None and not self.unique:
            return {}
        entry = {"name": self.name} | (self.yml or {})
        columns = [{"name": c} if isinstance(c, str) else c for c in entry.get("columns", [])]
        if self.unique:
            columns.insert(0, {"name": self.unique, "data_tests": ["unique"]})
        models = {"models": [entry | {"columns": columns}]}
        return {f"{self.name}.yml": yaml.safe_dump(models, sort_keys=False)}

    def _encode(self, files):
        newline = "\r\n" if self.crlf else "\n"
        return {_path(name): text and text.replace("\n", newline) for name, text in files.items()}


def _path(name):
    return name if "/" in name else f"models/cases/{name}"


@cache
def _read(path):
    return yaml.load(path.read_text(), yaml.CSafeLoader)


def reference_examples():
    """The fields of each example, over the defaults of the file of cases that it names."""
    for path in sorted((ROOT / "reference").glob("*.yml")):
        for kind, entry in _read(path)["kinds"].items():
            if fields := dict(entry.get("example", {})):
                topic = fields.pop("defaults", None)
                defaults = _read(_CASES / f"{topic}.yml")["defaults"] if topic else {}
                yield defaults | fields | {"shows": (path.stem, kind)}


@cache
def load_cases(warehouse="duckdb"):
    """Every case that runs on the warehouse, with that warehouse's overrides applied."""
    documents = map(_read, sorted(_CASES.glob("*.yml")))
    written = [file.get("defaults", {}) | entry for file in documents for entry in file["cases"]]
    cases = []
    for fields in written + [f for f in reference_examples() if not f.get("alone")]:
        overrides = fields.pop("overrides", {})
        case = Case(**fields | overrides.get(warehouse, {}))
        if case.only in (None, warehouse):
            cases.append(case)
    names = [case.name for case in cases]
    assert len(set(names)) == len(names), "two cases share a name"
    return cases
