# value.1 and value.2. fct_invoices has eight rows and no declared key; invoice 5 appears twice.
defaults:
  common:
    macros/count_of.sql: "{% macro count_of(key) %}count(distinct {{ key }}){% endmacro %}"
    invoices_inlined.sql: "{{ config(materialized='ephemeral') }} select * from {{ ref('fct_invoices') }}"
    keyed_invoices.sql: |
      select invoice_id || '/' || invoice_date as line_id, invoice_id, customer_id from {{ ref('fct_invoices') }}
    keyed_invoices.yml: "models: [{name: keyed_invoices, columns: [{name: line_id, data_tests: [unique]}]}]"

cases:
  - name: sentinel_date_and_negatives
    why: 9999-12-31 means no end, and a balance may be negative.
    sql: |
      select customer_id as account_id, customer_id - 5 as account_balance,
          case when customer_id > 3 then date '9999-12-31' else signup_date end as valid_to
      from {{ ref('stg_customers') }}
    unique: account_id
    expect: {value.1: PASS}

  - name: total_without_groups
    why: One row for the whole table.
    sql: select count([[distinct invoice_id => *]]) as total_invoices from {{ ref('fct_invoices') }}
    expect: {value.2: FAIL}
    repair: suggested
    want: values (8)

  - name: total_in_a_middle_cte
    why: The count is made two CTEs before the output.
    sql: |
      with invoices as (select * from {{ ref('fct_invoices') }}),
      counted as (
          select
              customer_id
              , COUNT( [[DISTINCT invoices.invoice_id => *]] ) AS total_invoices -- per customer
              , SUM(amount) AS billed
          from invoices
          group by customer_id
      ),
      final as (select * from counted)
      select * from final
    expect: {value.2: FAIL}
    repair: suggested

  - name: total_named_later
    why: The count gets its name only in the last select.
    sql: |
      select customer_id, n as total_invoices
      from (select customer_id, count([[distinct(invoice_id) => *]]) n from {{ ref('fct_invoices') }} group by 1) counted
    expect: {value.2: FAIL}
    repair: suggested

  - name: total_joined_back
    why: The count is joined to its parent and coalesced.
    sql: |
      with counts as (
          select customer_id, count([[distinct invoice_id => *]]) as total_invoices
          from {{ ref('fct_invoices') }} group by 1
      )
      select c.customer_id, coalesce(counts.total_invoices, 0) as total_invoices
      from {{ ref('stg_customers') }} c left join counts using (customer_id)
    expect: {value.2: FAIL}
    repair: suggested

  - name: total_under_outer_join
    why: COUNT(*) would give each customer without invoices one.
    sql: |
      select c.customer_id, count([[distinct  => ]]i.invoice_id) as total_invoices
      from {{ ref('stg_customers') }} c
      left join {{ ref('fct_invoices') }} i on i.customer_id = c.customer_id
      group by 1
    expect: {value.2: FAIL}
    repair: suggested
    want: values (1, 4), (2, 2), (3, 1), (4, 0), (5, 1), (6, 0), (7, 0)

  - name: total_group_by_all
    why: The groups are implied.
    only: duckdb
    sql: |
      from {{ ref('fct_invoices') }}
      select customer_id, count([[distinct invoice_id => *]]) as "total_invoices",
      group by all
    expect: {value.2: FAIL}
    repair: suggested

  - name: total_through_ephemeral
    why: The real upstream is behind an ephemeral model.
    sql: |
      select customer_id, count([[distinct invoice_id => *]]) as total_invoices
      from {{ ref('invoices_inlined') }} group by 1
    expect: {value.2: FAIL}
    repair: suggested

  - name: total_made_in_ephemeral
    why: The fault is in the ephemeral model's file, and its child holds the wrong numbers.
    files:
      counts_inlined.sql: |
        {{ config(materialized='ephemeral') }}
        select customer_id, count(distinct invoice_id) as total_invoices from {{ ref('fct_invoices') }} group by 1
    sql: select * from {{ ref('counts_inlined') }}
    expect: {value.2: [FAIL, PASS, N/A]}
    others: {counts_inlined: {value.2: [FAIL, PASS, N/A]}}
    repair: suggested
    edits: [counts_inlined.sql]
    want: select customer_id, count(*) from raw_invoices group by 1

  - name: total_in_a_branch_of_if
    why: The same text stands in a comment and in the branch that is not taken.
    sql: |
      {# count(distinct invoice_id) #}
      {% set key = 'invoice_id' %}
      select customer_id,
      {%- if var('legacy', false) %}
          count(distinct invoice_id) as legacy_invoices
      {%- else %}
          count([[distinct {{ key }} => *]]) as total_invoices
      {%- endif %}
      from {{ ref('fct_invoices') }} group by 1
    expect: {value.2: FAIL}
    repair: suggested
    contains: [count(distinct invoice_id) as legacy_invoices]

  - name: total_from_a_macro
    why: One call of the macro is right and the other wrong. The macro stays as it is.
    sql: |
      select customer_id,
          {{ count_of('invoice_id') }} as unique_invoices,
          [[{{ count_of('invoice_id') }} => count(*)]] as total_invoices
      from {{ ref('fct_invoices') }} group by 1
    expect: {value.2: FAIL}
    repair: suggested
    contains: ["{{ count_of('invoice_id') }} as unique_invoices"]

  - name: total_in_version_two
    why: Only the second version has the fault.
    files:
      billing_v1.sql: select customer_id, count(*) as total_invoices from {{ ref('fct_invoices') }} group by 1
      billing_v2.sql: select customer_id, count(distinct invoice_id) as total_invoices from {{ ref('fct_invoices') }} group by 1
      billing.yml: "models: [{name: billing, latest_version: 2, versions: [{v: 1}, {v: 2}]}]"
    others: {billing.v1: {value.2: PASS}, billing.v2: {value.2: FAIL}}
    repair: suggested
    edits: [billing_v2.sql]
    got: select * from billing_v2
    want: select customer_id, count(*) from raw_invoices group by 1

  - name: total_with_descendants
    why: The table below a view below the model is rebuilt too.
    sql: select customer_id, count(distinct invoice_id) as total_invoices from {{ ref('fct_invoices') }} group by 1
    committed:
      totals_view.sql: "{{ config(materialized='view') }} select * from {{ ref('total_with_descendants') }}"
      totals_report.sql: select sum(total_invoices) as invoices from {{ ref('totals_view') }}
    spec: |
      - Key expressions:
        - total_invoices = count(distinct invoice_id)
      - Owner: finance
    expect: {value.2: FAIL}
    repair: suggested
    got: select * from totals_report
    want: values (8)
    spec_contains: ["- Owner: finance"]

  - name: total_in_incremental
    why: A full refresh would lose the row that only this table holds.
    sql: |
      {{ config(materialized='incremental', unique_key='customer_id') }}
      select customer_id, count(distinct invoice_id) as total_invoices from {{ ref('fct_invoices') }}
      {% if is_incremental() %} where customer_id > (select max(customer_id) from {{ this }}) {% endif %}
      group by 1
    after_build: insert into total_in_incremental values (99, 3)
    expect: {value.2: FAIL}
    repair: never

  - name: total_out_of_scope
    why: Nobody touched the model.
    base: select customer_id, count(distinct invoice_id) as total_invoices from {{ ref('fct_invoices') }} group by 1
    expect: {value.2: WARN}

  - name: total_equal_under_filter
    why: The model's own filter leaves no repeated invoice.
    sql: |
      select customer_id, count(distinct invoice_id) as total_invoices
      from {{ ref('fct_invoices') }} where invoice_date < date '2024-03-09' group by 1
    expect: {value.2: PASS}

  - name: total_described_as_distinct
    why: The YML says what is meant.
    sql: select customer_id, count(distinct invoice_id) as total_invoices from {{ ref('fct_invoices') }} group by 1
    yml: {columns: [{name: total_invoices, description: Number of distinct invoices.}]}
    expect: {value.2: PASS}

  - name: total_named_as_unique
    why: So does the name.
    sql: select count(distinct invoice_id) as total_unique_invoices from {{ ref('fct_invoices') }}
    expect: {value.2: PASS}

  - name: total_over_finer_key
    why: The upstream declares that its rows are lines, not invoices.
    sql: select customer_id, count(distinct invoice_id) as total_invoices from {{ ref('keyed_invoices') }} group by 1
    expect: {value.2: WARN}

  - name: total_over_other_rows
    why: COUNT(*) would count payments and call them orders.
    sql: select method, count(distinct order_id) as total_orders from {{ ref('stg_payments') }} group by 1
    expect: {value.2: WARN}

  - name: total_after_fan_out
    why: The DISTINCT undoes the join to payments, and is needed.
    sql: |
      select o.channel, count(distinct o.order_id) as total_orders, sum(p.amount) as paid
      from {{ ref('stg_orders') }} o join {{ ref('stg_payments') }} p using (order_id)
      group by 1
    expect: {value.2: [PASS, WARN], trap.inflated-sum: PASS}

  - name: total_of_a_condition
    why: This is no bare COUNT(DISTINCT); COUNT(*) would count the small invoices too.
    sql: |
      select customer_id, count(distinct case when amount > 50 then invoice_id end) as total_invoices
      from {{ ref('fct_invoices') }} group by 1
    expect: {value.2: [PASS, WARN]}

  - name: distinct_counts_star
    why: The key must be found from the column's name.
    sql: |
      SELECT P.METHOD, COUNT([[* => DISTINCT P.ORDER_ID]]) AS DISTINCT_ORDERS
      FROM {{ ref('stg_payments') }} P GROUP BY P.METHOD
    expect: {value.2: FAIL}
    repair: rule

  - name: unique_and_no_repeats
    why: Each order is there once.
    sql: select channel, count(*) as unique_orders from {{ ref('stg_orders') }} group by 1
    expect: {value.2: PASS}

  - name: num_counts_twice
    why: The rows are payments, so two orders count twice.
    sql: select method, count([[ => distinct ]]order_id) as num_orders from {{ ref('stg_payments') }} group by 1
    expect: {value.2: WARN}

  - name: total_against_the_spec
    why: The spec says how to count it.
    spec: "- Key expressions:\n  - total_invoices = COUNT(*)"
    sql: select customer_id, count([[distinct invoice_id => *]]) as total_invoices from {{ ref('fct_invoices') }} group by 1
    expect: {value.2: FAIL}
    repair: rule

  - name: total_over_a_table_of_ids
    why: Its rows link campaigns to households, whatever it is called.
    files:
      stg_campaigns.sql: select * from (values (1, 100), (1, 101), (2, 100)) as t(campaign_id, household_id)
    sql: select count(distinct campaign_id) as total_campaigns from {{ ref('stg_campaigns') }}
    expect: {value.2: WARN}
