"""The manual stays short, its links lead somewhere, and it agrees with the program."""

import re
import runpy

import pytest

from harness import ROOT

WORD_BUDGET = 12_000
SAMPLES = {"seeds", "reports", "dbt_packages", "target"}
CODE = re.compile(r"^```.*?^```", re.DOTALL | re.MULTILINE)


def files(*suffixes):
    tops = [p for p in ROOT.iterdir() if not p.name.startswith((".", "build", "dist"))]
    paths = [*tops, *(path for top in tops for path in top.rglob("*"))]
    return [path for path in paths if path.suffix in suffixes and not SAMPLES & set(path.parts)]


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", CODE.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_manual_is_within_its_budget():
    pages = [page.read_text() for page in (ROOT / "docs").rglob("*.md")]
    written = [text for text in pages if not text.startswith("<!-- Written by `make docs`")]
    assert len(pages) - len(written) == 2
    assert sum(len(text.split()) for text in written) <= WORD_BUDGET


def test_no_link_is_dead():
    dead = []
    for page in files(".md"):
        prose = re.sub(r"`[^`\n]*`", "", CODE.sub("", page.read_text()))
        for name, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", prose):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                dead.append(f"{page.relative_to(ROOT)}: {name}#{anchor}")
    assert not dead


def test_code_names_only_pages_that_exist():
    named = {
        (str(path.relative_to(ROOT)), page)
        for path in files(".c", ".h", ".py", ".sh", ".mk", ".txt", ".yml", ".toml")
        for page in re.findall(r"(?<![\w/])docs/[\w/-]+\.md", path.read_text(errors="replace"))
    }
    assert named and not [(path, page) for path, page in named if not (ROOT / page).exists()]


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    assert not [p.name for p in (ROOT / "docs").glob("*.md") if f"(docs/{p.name})" not in readme]


def test_every_rule_of_review_is_named():
    rules = re.findall(r'"([a-z-]+)"', (ROOT / "agents/reviewer/rule_id.h").read_text())
    page = (ROOT / "docs/pull-requests.md").read_text()
    assert rules and not [rule for rule in rules if f"`{rule}`" not in page]


@pytest.mark.wide
def test_the_readme_shows_real_output(tmp_path, monkeypatch):
    field = ROOT / "tests/eval/field"
    monkeypatch.syspath_prepend(field)
    case_set = runpy.run_path(field / "run.py")["CaseSet"](
        field / "cases", ["old_versions_join_too"]
    )
    project = case_set.build(tmp_path / "walks", "bugs")
    printed = iter(project.run("step8", "--accept", "all").stdout.splitlines())
    shown = (ROOT / "README.md").read_text().split("```console\n")[1].split("```")[0]
    assert not [line for line in shown.splitlines() if line not in printed]
