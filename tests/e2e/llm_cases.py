"""Three faults that no rule can repair, for the scripted server."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class LlmCase:
    name: str
    model: str
    sql: str
    edits: list  # (old, new): one way to repair it
    want: str
    files: dict = field(default_factory=dict)
    builds: bool = True

    @property
    def path(self):
        return f"models/marts/{self.model}.sql"

    def data(self, project):
        with project.warehouse.session(project) as query:
            answer = query(f"select * from {self.model}")
        return answer and Counter(answer[1])

    def is_right(self, project):
        return self.data(project) == Counter(project.rows(self.want))


ORDERS_PAID = LlmCase(
    "grain-broken-by-child",
    "orders_paid",
    """select o.order_id, p.amount as amount_paid
from {{ ref('stg_orders') }} o
left join {{ ref('stg_payments') }} p on p.order_id = o.order_id
""",
    [("p.amount as", "sum(p.amount) as"), ("= o.order_id", "= o.order_id\ngroup by 1")],
    "select order_id, sum(amount) from raw_payments group by 1",
    {
        "models/marts/orders_paid.yml": """
models:
  - name: orders_paid
    description: One row per order, with the sum of its payments.
    columns: [{name: order_id, data_tests: [unique]}, {name: amount_paid}]
"""
    },
)
CUSTOMER_LABELS = LlmCase(
    "join-never-matches",
    "customer_labels",
    """select c.customer_id, k.country_name
from {{ ref('stg_customers') }} c
left join (select distinct * from {{ ref('stg_countries') }}) k on lower(c.country_code) = k.code
""",
    [("lower(c.country_code)", "c.country_code")],
    "select distinct customer_id, country_name from raw_customers"
    " join raw_countries on country_code = code",
)
ORDER_DAYS = LlmCase(
    "build-error",
    "order_days",
    "select order_id, day_of_purchase as order_day from {{ ref('stg_orders') }}\n",
    [("day_of_purchase", "order_date")],
    "select order_id, order_date from raw_orders",
    builds=False,
)
CASES = [ORDERS_PAID, CUSTOMER_LABELS, ORDER_DAYS]


def add_cases(project, cases, newline="\n"):
    for case in cases:
        project.write({case.path: case.sql} | case.files, newline)
    project.build(*(case.model for case in cases), check=all(case.builds for case in cases))
    return project
