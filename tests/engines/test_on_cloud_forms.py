"""Every form, as each cloud's dialect spells it, passes that cloud's analyser or its rules."""

import json
import re
import subprocess
from itertools import product
from pathlib import Path

import pytest
import yaml

from bigquery_front import Analyser
from engine import Refused
from harness.environment import BINARY
from vendor_rules import breaches, unknown_functions

SAMPLES = yaml.safe_load(Path(__file__).with_name("form_samples.yml").read_text())
TYPES = (
    "i INTEGER n NUMERIC f FLOAT s STRING b BOOLEAN d DATE w DATETIME z TIMESTAMP j JSON y BYTES"
)
TABLE = [{"name": name, "type": type_} for name, type_ in re.findall(r"(\w) (\w+)", TYPES)]
TABLE += [{"name": "l", "type": "INTEGER", "mode": "REPEATED"}]


def spelled(adapter, arguments):
    program = [BINARY.parent / "tests/engines/spell_forms", adapter, json.dumps(arguments)]
    return json.loads(subprocess.check_output(program))


def statements(adapter):
    """A place takes each of its forms in turn as {}, or all of them at once by their names."""
    for place, entries in SAMPLES.items():
        if "{}" in place:
            for names, tries in entries.items():
                for arguments in tries:
                    texts = spelled(adapter, dict.fromkeys(names.split(), arguments))
                    texts = [texts[name] for name in names.split()]
                    yield from (place.format(text) for text in texts if text is not None)
            continue
        for arguments in product(*entries.values()):
            texts = spelled(adapter, dict(zip(entries, arguments, strict=True)))
            if all(texts[name] is not None for name in entries):
                yield place.format_map(texts)


@pytest.mark.on("snowflake", "bigquery", "redshift")
def test_every_form_has_a_sample():
    sampled = {name for entries in SAMPLES.values() for key in entries for name in key.split()}
    assert sampled == set(spelled("bigquery", {})), "list each form in form_samples.yml"


@pytest.mark.on("bigquery")
def test_bigquery_analyses_every_form():
    analyser, refused = Analyser(), {}
    for sql in statements("bigquery"):
        try:
            analyser("analyse", sql, {("t",): TABLE})
        except Refused as refusal:
            refused[sql] = str(refusal)
    assert not refused, "\n".join(f"{sql}\n    {why[:200]}" for sql, why in refused.items())


@pytest.mark.on("snowflake", "redshift")
def test_every_form_keeps_to_the_reference(request):
    dialect = request.config.option.engine
    found = {
        sql: breaches(sql, dialect) | unknown_functions(sql, dialect) for sql in statements(dialect)
    }
    assert not {sql: faults for sql, faults in found.items() if faults}
