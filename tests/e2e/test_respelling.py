"""A model that does not build, for a column that does not exist, gets the nearest that does."""

import re

MARK = re.compile(r"\[\[(.*?) => (.*?)\]\]")
ORDERS = "{{ ref('stg_orders') }}"
# [[wrong => right]], as in the cases.
MODELS = {
    "renamed": "select order_id, [[ordered_on => order_date]] as order_day from " + ORDERS,
    "not_an_id": "select [[ordered_on => order_date]] as order_day from " + ORDERS,
    "everywhere": f"""
        SELECT O.[[CHANEL => CHANNEL]], SUM(O.[[AMOUTN => AMOUNT]]) AS PAID
        FROM {ORDERS} AS O WHERE O.[[CHANEL => CHANNEL]] IS NOT NULL GROUP BY 1""",
    "in_a_join": f"""
        select o.order_id, c.[[customer_name => name]] from {ORDERS} as o
        join {{{{ ref('stg_customers') }}}} as c on c.[[id => customer_id]] = o.customer_id""",
    "through_a_cte": f"""
        with paid as (select order_id, amount * 2 as doubled from {ORDERS})
        select order_id from paid where [[dubbled => doubled]] > 0""",
    "read_by_that_name": f"""
        with paid as (select [[amounts => amount as amounts]] from {ORDERS})
        select sum(amounts) as total from paid""",
    "declared": "select order_id, [[order_day => order_date as order_day]] from " + ORDERS,
    "nothing_near": "select order_id, day_of_purchase from " + ORDERS,
    "selected_already": "select order_id, order_ids from " + ORDERS,
    "another_fault_too": "select no_such_function(amout) as n from " + ORDERS,
}


def version(side):
    return {f"models/spelt/{name}.sql": MARK.sub(side, sql) for name, sql in MODELS.items()}


def test_the_nearest_column_is_suggested_and_made_only_when_accepted(shop):
    wrong, right = version(r"\1"), version(r"\2")
    shop.write(
        wrong | {"models/spelt.yml": "models: [{name: declared, columns: [{name: order_day}]}]"}
    )
    shop.build("path:models/spelt", check=False)
    report = shop.step8()
    assert {path: shop.read(path) for path in wrong} == wrong
    for name, sql in MODELS.items():
        (finding,) = report.findings(name, "build")
        assert ("suggestions" in finding) == ("[[" in sql), name

    report = shop.step8("--accept", "all")
    assert {path: shop.read(path) for path in right} == right
    for name, sql in MODELS.items():
        assert report.status(name, "build") == ("PASS" if "[[" in sql else "FAIL"), name
