"""A word that is missing from our lists proves nothing: sound SQL stays sound under other names."""

import hashlib
import re

import duckdb
import pytest

from harness.cases import load_cases
from harness.project import Project
from harness.shop import TEMPLATE

PAIRS = """
    account:konto active:aktiv amount:betrag avg:mittel away:gast balance:saldo calendar:kalender
    channel:kanal code:kuerzel cost:kosten count:anzahl countries:laender country:land
    customer:kunde customers:kunden daily:taeglich date:datum day:tag days:tage email:mail
    first:erste from:von home:heim id:nr invoice:rechnung invoices:rechnungen is:ist item:posten
    items:posten_liste key:schluessel last:letzte line:zeile method:art month:monat name:bezeichnung
    number:nummer order:bestellung orders:bestellungen payment:zahlung payments:zahlungen
    price:preis product:ware products:waren rate:satz revenue:umsatz signup:anmeldung
    status:zustand to:bis total:gesamt unique:eindeutige updated:geaendert user:nutzer
    users:nutzer_liste valid:gueltig value:wert web:netz weight:gewicht
"""
GERMAN = dict(pair.split(":") for pair in PAIRS.split())
WORD = r"[A-Za-z_]\w*"
TOKEN = re.compile(
    rf"\{{\{{.*?\}}\}}|\{{%.*?%\}}|--[^\n]*|all by name|'[^']*'|{WORD}\b(?!\()", re.DOTALL
)


def nonsense(word):
    letters = hashlib.sha256(word.encode()).digest()[:6]
    return "".join("bdgkmz"[n % 6] + "aeiou"[n % 5] for n in letters)


def is_sound(case):
    statuses = {
        s for checks in case.expected.values() for listed in checks.values() for s in listed
    }
    is_plain = case.pack == "main" and not (case.unbuilt or case.after_build or case.spec)
    is_sql = all(name.endswith((".sql", ".yml", ".csv")) for name in case.paths)
    has_macros = any(name.startswith(("macros", "snapshots")) for name in case.paths)
    return is_plain and is_sql and not (has_macros or case.repair or statuses & {"FAIL", "SKIP"})


class Renamer:
    """Renames what is a model, a seed's column or an alias, and is no word of SQL or of dbt."""

    def __init__(self, files, translate):
        names = {re.sub(r".*/|\..*", "", name) for name in files if not name.endswith(".yml")}
        for name, text in files.items():
            if name.endswith(".csv"):
                names |= set(text.splitlines()[0].split(","))
            elif name.endswith(".sql"):
                names |= set(re.findall(rf"(?i)\bas\s+({WORD})", text))
                for listed in re.findall(r"(?i)\)\s*(?:as\s+)?\w+\s*\(([\w, ]+)\)", text):
                    names |= set(listed.replace(",", " ").split())
        reserved = duckdb.sql("""
            select keyword_name from duckdb_keywords() where keyword_name not in ('name', 'method')
            union select lower(type_name) from duckdb_types()
            union select function_name from duckdb_functions() where function_type = 'table'""")
        kept = {word for (word,) in reserved.fetchall()}
        self.names = {name.lower() for name in names} - kept
        self.translate = translate

    def name(self, name):
        if name.lower() not in self.names:
            return name
        return "_".join(self.translate(word) for word in name.lower().split("_"))

    def _words(self, text):
        return re.sub(WORD, lambda word: self.name(word[0]), text)

    def _token(self, token):
        if token[0].startswith("{"):
            return re.sub(r"'[^']*'|\"[^\"]*\"", lambda text: self._words(text[0]), token[0])
        return self.name(token[0])

    def file(self, path, text):
        folder, _, name = path.rpartition("/")
        if text and path.endswith(".sql"):
            text = TOKEN.sub(self._token, text)
        elif text and path.endswith(".csv"):
            header, _, rows = text.partition("\n")
            text = f"{self._words(header)}\n{rows}"
        elif text:
            text = re.sub(rf"{WORD}\b(?!:)", lambda word: self.name(word[0]), text)
        return f"{folder}/{self._words(name)}", text


@pytest.mark.wide
@pytest.mark.parametrize(
    "translate",
    [nonsense, lambda word: GERMAN.get(word, nonsense(word))],
    ids=["nonsense", "german"],
)
def test_sound_models_get_no_fail_and_no_edit(tmp_path, translate):
    cases = [case for case in load_cases() if is_sound(case)]
    shop = [*TEMPLATE.glob("models/*/*"), *TEMPLATE.glob("seeds/*")]
    committed = {str(path.relative_to(TEMPLATE)): path.read_text() for path in shop}
    changed = {}
    for case in cases:
        committed |= case.common_files() | case.files_at_base()
        changed |= case.files_changed()
    renamer = Renamer({n: t for n, t in [*committed.items(), *changed.items()] if t}, translate)
    project = Project.create(tmp_path / "shop", template=TEMPLATE)
    project.write({str(path.relative_to(TEMPLATE)): None for path in shop})
    project.write(dict(renamer.file(*file) for file in committed.items()))
    project.commit()
    project.write(dict(renamer.file(*file) for file in changed.items()))
    project.build()
    before = project.sources()
    report = project.step8()
    assert len(cases) > 100 and not any("order" in name for name in before)
    assert not [
        (model, finding["message"])
        for model, check in report.having("FAIL", "SKIP")
        for finding in report.findings(model, check)
    ]
    assert not project.edited(before)


def test_a_project_adds_its_own_words(shop):
    sql = "select count(customer_id) as eindeutige_customers from {{ ref('stg_orders') }}"
    shop.write({"models/marts/kunden.sql": sql})
    shop.build("kunden")
    assert shop.verify().status("kunden", "value.2") == "PASS"
    shop.write(
        {"dbt-workflow.yml": "vocabulary: words.yml", "words.yml": "counts_distinct: Eindeutige"}
    )
    assert shop.verify().status("kunden", "value.2") == "FAIL"
    shop.write({"words.yml": "count_distinct: [eindeutige]"})
    assert 'Did you mean "counts_distinct"?' in str(shop.verify()["error"])
