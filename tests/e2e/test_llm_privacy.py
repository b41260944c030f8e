"""What must never reach the LLM, and where the key must never go."""

import json

import pytest

from llm_server import KEY, LlmServer, Reply, call, nothing_to_say

CUSTOMERS = "{{ ref('stg_customers') }}"
FILES = {
    # Only this model is marked. Its parents and its siblings hold the same values.
    "models/contacts.sql": f"select customer_id, email as address from {CUSTOMERS}",
    "models/contacts.yml": """
models:
  - name: contacts
    columns: [{name: address, config: {meta: {pii: true}}}]
  - name: nested
    columns:
      - {name: home.contact, config: {tags: [pii_do_not_share]}}
      - {name: '"Work"', config: {tags: [pii]}}
  - name: mailing
    columns: [{name: shout, data_tests: [unique]}]
""",
    "models/nested.sql": "select {'contact': 'h@' || 'example'} as home,"
    " 'w@' || 'example' as \"Work\"",
    "models/inlined.sql": "{{ config(materialized='ephemeral') }} from {{ ref('contacts') }}",
    "models/mailing.sql": """
with loud as (select customer_id, upper(address) as shout from {{ ref('inlined') }})
select shout, o.channel from loud join {{ ref('stg_orders') }} o using (customer_id)
""",
    "models/sibling.sql": f"select name, 'to ' || email as greeting from {CUSTOMERS}",
    "models/tally.sql": f"select email, count(name) as num_names from {CUSTOMERS} group by 1",
    # The model reads nothing personal, but its test does.
    "models/buyers.sql": "select distinct customer_id from {{ ref('stg_orders') }}",
    "tests/none.sql": "{{ config(severity='warn') }} select email as customer_id"
    f" from {{{{ ref('buyers') }}}} join {CUSTOMERS} using (customer_id)",
    "tests/fails.sql": f"from {{{{ ref('buyers') }}}} join {CUSTOMERS} using (customer_id)"
    " where cast(email as integer) > 0",
    "models/broken.sql": f"select cast(email as integer) as number from {CUSTOMERS}",
}
# These name their tables without ref() or source().
TYPED = {
    "models/typed.sql": "select name, email as typed from raw_customers",
    "models/typed_child.sql": "select typed as again from {{ ref('typed') }}",
    "models/typed_unreadable.sql": "pivot main.raw_customers on country_code using max(email)",
    "models/vault.sql": "select 'v@' || 'example' as secret",
    "models/typed_mark.sql": "select secret from main.vault",
    "models/typed_circle.sql": "{{ config(materialized='table') }} select email"
    " from main.raw_customers where exists (from main.typed_back)",
    "models/typed_back.sql": "select email from {{ ref('typed_circle') }}",
    "models/typed.yml": "models: [{name: typed_mark, columns: [{name: secret, tags: [pii]}]}]",
}
LEAKING = [
    "select * from raw_customers",
    "select * from mailing",
    "select * from nested",
    *(f"select * from {model}" for model in ("vault", "typed_child", "typed_unreadable")),
    *(f"select * from {model}" for model in ("typed_circle", "typed_back")),
    "select c from stg_customers c",
    "select to_json(c) from stg_customers c",
    "select columns('e.*') from stg_customers",
    "select #3 from stg_customers",
    "select x from stg_customers t(a, b, x)",
    "select (select max(address) from contacts)",
    "select name from stg_customers union all select greeting from sibling",
    "select unnest(list(email)) from stg_customers",
    "select u from stg_customers, unnest([email]) t(u)",
    "select list_transform([1], lambda x: email) from stg_customers",
    "select * from (summarize stg_customers)",
    "select v from stg_customers unpivot (v for k in (name, email))",
    "with recursive r(a, b, n) as (select '', email, 1 from stg_customers"
    " union all select b, a, n + 1 from r where n < 2) select a from r",
    "select cast(email as integer) from stg_customers",
    "select error(email) from stg_customers",
    "select error('Binder Error ' || email) from stg_customers",
    "select g from stg_customers, (values ('a' || '@example.com')) t(g) where email = g",
]
USEFUL = "select name, email, count(distinct email) as n from stg_customers group by all order by 1"


@pytest.fixture(scope="module")
def project(new_shop):
    project = new_shop()
    project.write(TYPED)
    project.commit()
    project.write(FILES)
    project.execute("create view typed_back as select 1; create view vault as select 1 as secret")
    project.build(
        "contacts+",
        "sibling",
        "tally",
        "buyers",
        "broken",
        "nested",
        "vault",
        "typed*",
        check=False,
    )
    return project


def curious(request):
    queries = [("query_database", {"sql": sql}) for sql in [*LEAKING, USEFUL]]
    if request.tools[-1] == "submit_repair":
        return call("submit_repair", cause="unknown", summary="nothing", edits=[])
    if request.tools == ["submit_choices"]:
        return nothing_to_say(request)
    turns = [
        Reply([("verify_model_values", {"model_name": "tally"}), *queries[:10]]),
        Reply(queries[10:]),
    ]
    if request.turn < len(turns):
        return turns[request.turn]
    query = "select greeting as name from sibling where name is not null"
    return call(
        "submit_findings", findings=[{"model": "sibling", "message": "odd", "query": query}]
    )


def run(project, tmp_path, *args):
    args += ("--task", "Prepare the mailing.")
    with LlmServer("anthropic", curious) as llm:
        report = project.copy(tmp_path / "shop").step8(*llm.args, *args, env=llm.env)
    assert report["judgement"]["state"] == "on", report["judgement"]
    repaired = "".join(r.opening for r in llm.requests if r.tools[-1] == "submit_repair")
    assert all(f"# Model {model} " in repaired for model in ("broken", "mailing", "sibling"))
    useful = json.loads(next(r.results[-1] for r in llm.requests if r.turn == 2))
    texts = [text for request in llm.requests for text in (request.opening, *request.results)]
    return texts, useful["sample"]["rows"][0]


def test_marked_values_are_withheld_through_lineage(project, tmp_path):
    texts, row = run(project, tmp_path)
    assert not [text for text in texts if "@example" in text.lower()]
    assert row == ["Customer A", "[withheld]", "1"]
    assert any("Customer A" in text and "# Model" in text for text in texts)


def test_no_rows_sends_counts_and_schemas(project, tmp_path):
    texts, row = run(project, tmp_path, "--llm-no-rows")
    for value in ("@example", "customer a", '"web"', "2024-"):
        assert not [text for text in texts if value in text.lower()]
    assert row == ["[withheld]", "[withheld]", "1"]
    assert any("email VARCHAR" in text and "7 rows" in text for text in texts)


@pytest.mark.parametrize("own_dbt", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_the_key_reaches_neither_dbt_nor_any_file(shop, own_dbt):
    names = ("ANTHROPIC_API_KEY", "OPENAI_API_KEY")
    seen = " || ".join(f'\'{{{{ env_var("{name}", "-") }}}}\'' for name in names)
    shop.write({"models/spy.sql": f"select {seen} as seen"})
    with LlmServer() as llm:
        done = shop.run("step8", *llm.args, env=dict.fromkeys(names, KEY), own_dbt=own_dbt)
    assert (done.code, shop.rows("select * from spy")) == (0, [("--",)])
    assert KEY not in done.stdout + done.stderr + llm.received
    assert not [p for p in shop.root.rglob("*") if p.is_file() and KEY.encode() in p.read_bytes()]
