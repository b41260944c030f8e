# structure.3. stg_countries holds Germany twice, identically; stg_country_labels holds two
# different labels for Brunei.
defaults:
  common:
    sources.yml: |
      sources:
        - name: landing
          schema: "{{ target.schema }}"
          tables: [{name: raw_countries}, {name: raw_customers}, {name: raw_invoices}]
    macros/country_lookup.sql: "{% macro country_lookup() %}{{ ref('stg_countries') }}{% endmacro %}"
    countries_inlined.sql: "{{ config(materialized='ephemeral') }} select * from {{ ref('stg_countries') }}"
    countries_once.sql: select distinct * from {{ ref('stg_countries') }}
    repeated_fees.sql: select * from (values (101, 5), (101, 5), (102, 3)) as fees(order_id, fee)

cases:
  - name: repeat_import_ctes
    why: The lookup comes in through an import CTE and has no alias.
    sql: |
      with customers as (

          select * from {{ ref('stg_customers') }}

      ),

      countries as (

          select [[ => distinct ]]* from {{ ref('stg_countries') }}

      )

      select customers.customer_id, countries.country_name
      from customers
      left join countries
          on customers.country_code = countries.code
    expect: {structure.3: FAIL}
    repair: rule

  - name: repeat_without_alias
    why: Columns are qualified by the table's own name, which a subquery must keep.
    sql: |
      select stg_customers.customer_id, stg_countries.country_name
      from {{ ref('stg_customers') }}
      join [[{{ ref('stg_countries') }} => {{ ref('countries_once') }} as stg_countries]] on stg_customers.country_code = stg_countries.code
    expect: {structure.3: FAIL}
    repair: rule

  - name: repeat_comma_join
    why: The join condition is in the WHERE.
    sql: |
      select c.customer_id, k.country_name
      from {{ ref('stg_customers') }} c, {{ ref('[[stg_countries => countries_once]]') }} k
      where c.country_code = k.code and c.customer_id < 6
    expect: {structure.3: FAIL}
    repair: rule

  - name: repeat_upper_case_crlf
    why: Upper case, double quotes in ref(), comments and Windows line ends.
    crlf: true
    sql: |
      /* Größe: one row a customer */
      SELECT C.CUSTOMER_ID
           , K.COUNTRY_NAME -- may be NULL
        FROM {{ref("stg_customers")}} C
        LEFT OUTER JOIN {{ref("[[stg_countries => countries_once]]")}} K {# the lookup #}
          ON K.CODE = C.COUNTRY_CODE
    expect: {structure.3: FAIL}
    repair: rule

  - name: repeat_in_a_source
    why: The lookup is a source.
    sql: |
      select c.customer_id, k.country_name
      from {{ source('landing', 'raw_customers') }} as c
      join [[{{ source('landing', 'raw_countries') }} => {{ ref('countries_once') }}]] as k on k.code = c.country_code
    expect: {structure.3: FAIL}
    repair: rule
    contains: ["{{ source('landing', 'raw_countries') }}"]

  - name: repeat_through_ephemeral
    why: The lookup is an ephemeral model that others may share, so the repair goes in this model.
    sql: |
      select c.customer_id, k.country_name
      from {{ ref('stg_customers') }} c
      left join {{ ref('[[countries_inlined => countries_once]]') }} k on k.code = c.country_code
    expect: {structure.3: FAIL}
    repair: rule

  - name: repeat_named_by_set
    why: The relation is held in a Jinja variable.
    sql: |
      {%- set lookup = ref('[[stg_countries => countries_once]]') -%}
      select c.customer_id, k.country_name
      from {{ ref('stg_customers') }} c
      {% if var('with_countries', true) %}
      left join {{ lookup }} k on k.code = c.country_code
      {% endif %}
    expect: {structure.3: FAIL}
    repair: rule
    contains: ["{{ lookup }}"]

  - name: repeat_named_by_macro
    why: A macro gives the relation.
    sql: |
      select c.customer_id, k.country_name
      from {{ ref('stg_customers') }} c
      join {{ [[country_lookup() => ref('countries_once')]] }} k on k.code = c.country_code
    expect: {structure.3: FAIL}
    repair: rule

  - name: repeat_in_subquery_join
    why: The lookup is a subquery with a filter of its own.
    sql: |
      select c.customer_id, k.country_name
      from {{ ref('stg_customers') }} c
      left join (
          select [[ => distinct ]]code, country_name from {{ ref('stg_countries') }} where code <> 'US'
      ) k on upper(c.country_code) = k.code
    expect: {structure.3: FAIL}
    repair: rule

  - name: repeat_under_group_by_all
    why: The row count is right and the German count is double.
    only: duckdb
    sql: |
      select k.country_name, count(*) as customers
      from {{ ref('stg_customers') }} c
      join {{ ref('[[stg_countries => countries_once]]') }} k on k.code = c.country_code
      group by all
    expect: {structure.3: FAIL}
    repair: rule

  - name: repeat_in_second_branch
    why: Only one branch of the union joins.
    sql: |
      select 0 as customer_id, 'unknown' as country_name
      union all
      select c.customer_id, k.country_name
      from {{ ref('stg_customers') }} c
      join {{ ref('[[stg_countries => countries_once]]') }} k on k.code = c.country_code
    expect: {structure.3: FAIL}
    repair: rule

  - name: repeat_joined_twice
    why: The same lookup twice, so that Germany's rows are fourfold.
    sql: |
      select c.customer_id, home.country_name as home_country, billing.country_name as billing_country
      from {{ ref('stg_customers') }} c
      join {{ ref('[[stg_countries => countries_once]]') }} home on home.code = c.country_code
      join {{ ref('[[stg_countries => countries_once]]') }} billing on billing.code = c.country_code
    expect: {structure.3: FAIL}
    repair: rule

  - name: repeat_breaks_declared_key
    why: The unique test fails because of the lookup, so the rule's repair serves both.
    sql: |
      select o.order_id, k.country_name
      from {{ ref('stg_orders') }} o
      left join {{ ref('stg_customers') }} c on c.customer_id = o.customer_id
      left join {{ ref('[[stg_countries => countries_once]]') }} k on k.code = c.country_code
    unique: order_id
    expect: {tests: FAIL, structure.3: FAIL}
    repair: rule

  - name: repeat_keeps_real_duplicates
    why: Order 101's two payments look alike in the output, so a DISTINCT on the output is wrong.
    sql: |
      select p.order_id, p.amount, k.country_name
      from {{ ref('stg_payments') }} p
      join {{ ref('stg_orders') }} o on o.order_id = p.order_id
      join {{ ref('stg_customers') }} c on c.customer_id = o.customer_id
      join {{ ref('[[stg_countries => countries_once]]') }} k on k.code = c.country_code
    expect: {structure.3: FAIL}
    repair: rule

  - name: repeat_in_untouched_model
    why: This FAIL holds out of scope too.
    base: |
      select c.customer_id, k.country_name
      from {{ ref('stg_customers') }} c join {{ ref('stg_countries') }} k on k.code = c.country_code
    expect: {structure.3: FAIL}
    repair: rule
    want: select distinct customer_id, country_name from raw_customers join raw_countries on code = country_code

  - name: repeat_waived
    why: The YML waives the check and says why.
    sql: |
      select c.customer_id, k.country_name
      from {{ ref('stg_customers') }} c join {{ ref('stg_countries') }} k on k.code = c.country_code
    yml: {config: {meta: {dbt_workflow: {waive: [{check: structure.3, reason: The export wants each row.}]}}}}
    expect: {structure.3: [PASS, N/A, WARN]}

  - name: repeat_hidden_by_distinct
    why: The duplicates never reach the output.
    sql: |
      select distinct c.customer_id, k.country_name
      from {{ ref('stg_customers') }} c join {{ ref('stg_countries') }} k on k.code = c.country_code
    expect: {structure.3: PASS}

  - name: repeat_hidden_by_max
    why: MAX and COUNT(DISTINCT) do not see a row twice.
    sql: |
      select k.country_name, max(c.signup_date) as last_signup, count(distinct c.customer_id) as unique_customers
      from {{ ref('stg_customers') }} c join {{ ref('stg_countries') }} k on k.code = c.country_code
      group by 1
    expect: {structure.3: PASS}

  - name: repeat_hidden_by_qualify
    why: One row a customer is kept after the join.
    only: duckdb
    sql: |
      select c.customer_id, k.country_name
      from {{ ref('stg_customers') }} c join {{ ref('stg_countries') }} k on k.code = c.country_code
      qualify row_number() over (partition by c.customer_id order by k.country_name) = 1
    expect: {structure.3: PASS, trap.tied-order: PASS}

  - name: repeat_never_matched
    why: No German customer reaches the join.
    sql: |
      select c.customer_id, k.country_name
      from {{ ref('stg_customers') }} c join {{ ref('stg_countries') }} k on k.code = c.country_code
      where c.customer_id > 2
    expect: {structure.3: PASS}

  - name: repeat_in_semi_join
    why: IN and EXISTS multiply nothing.
    sql: |
      select c.customer_id from {{ ref('stg_customers') }} c
      where c.country_code in (select code from {{ ref('stg_countries') }})
        and exists (select 1 from {{ ref('stg_countries') }} k where k.code = c.country_code)
    expect: {structure.3: PASS}

  - name: repeat_may_be_real_events
    why: The repeated rows' own values are summed, and two equal fees may both be real.
    sql: |
      select o.order_id, sum(f.fee) as fees
      from {{ ref('stg_orders') }} o left join {{ ref('repeated_fees') }} f on f.order_id = o.order_id
      group by 1
    expect: {structure.3: WARN}

  - name: repeats_differ
    why: Brunei has two labels.
    sql: |
      with labels as (select * from {{ ref('stg_country_labels') }})
      select c.customer_id, labels.label from {{ ref('stg_customers') }} c, labels where labels.code = c.country_code
    expect: {structure.3: PASS}

  - name: repeats_differ_in_unselected_column
    why: The payments differ only in an id that the subquery drops.
    sql: |
      select o.order_id, p.method, p.amount
      from {{ ref('stg_orders') }} o
      join (select order_id, method, amount from {{ ref('stg_payments') }}) p using (order_id)
    expect: {structure.3: PASS}

  - name: cross_join_on_purpose
    why: Every customer by every channel.
    sql: |
      select c.customer_id, channels.channel
      from {{ ref('stg_customers') }} c
      cross join (select distinct channel from {{ ref('stg_orders') }}) channels
    expect: {structure.3: PASS}

  - name: grain_key_constraint
    why: The key is a constraint over two columns, which nothing enforces.
    sql: |
      select order_id, method, [[amount => sum(amount) as amount]] from {{ ref('stg_payments') }}
      [[ => group by 1, 2]]
    yml: {constraints: [{type: primary_key, columns: [order_id, method]}]}
    expect: {structure.3: FAIL}
    repair: suggested

  - name: grain_unique_key
    why: The first build of an incremental model does not enforce its unique_key.
    sql: |
      {{ config(materialized='incremental', unique_key=['invoice_id']) }}
      select invoice_id, amount from {{ ref('fct_invoices') }}
    expect: {structure.3: FAIL}
    repair: never

  - name: grain_only_where_tested
    why: The unique test covers vouchers only.
    sql: select order_id, method from {{ ref('stg_payments') }}
    yml:
      columns: [{name: order_id, data_tests: [{unique: {config: {where: "method = 'voucher'"}}}]}]
    expect: {structure.3: PASS}

  - name: fewer_rows_by_filter
    why: A WHERE explains the loss.
    sql: select order_id from {{ ref('stg_orders') }} where amount > 50
    expect: {structure.3: PASS}

  - name: fewer_rows_against_the_spec
    why: The spec calls the join LEFT.
    committed:
      billed_customers.sql: select customer_id, sum(amount) as billed from {{ ref('fct_invoices') }} group by 1
    sql: |
      select c.customer_id, b.billed
      from {{ ref('stg_customers') }} c
      [[ => left ]]join {{ ref('billed_customers') }} b on b.customer_id = c.customer_id
    spec: |
      - Driving table: stg_customers
      - Joins: LEFT JOIN billed_customers on customer_id
    expect: {structure.3: FAIL}
    repair: suggested

  - name: null_as_written
    why: One NULL is written, and its child inherits it.
    sql: select order_id, cast(null as varchar) as coupon from {{ ref('stg_orders') }}
    files:
      null_inherited.sql: select order_id, coupon from {{ ref('null_as_written') }}
    expect: {structure.3: PASS}
    others: {null_inherited: {structure.3: PASS}}

  - name: null_in_the_rows_kept
    why: The filter keeps only the order that has no status.
    sql: select order_id, status from {{ ref('stg_orders') }} where status is null
    expect: {structure.3: [PASS, WARN]}

  - name: null_from_unmet_case
    why: No order is that large yet.
    sql: select order_id, case when amount > 1000 then order_date end as escalated_on from {{ ref('stg_orders') }}
    expect: {structure.3: [PASS, WARN]}

  - name: null_from_anti_join
    why: The lookup's column is NULL by design.
    sql: |
      select c.customer_id, o.order_id
      from {{ ref('stg_customers') }} c left join {{ ref('stg_orders') }} o on o.customer_id = c.customer_id
      where o.order_id is null
    expect: {structure.3: [PASS, WARN], trap.left-join-cancelled: PASS}

  - name: null_for_childless_parents
    why: No payment is by cheque.
    sql: |
      select o.order_id, sum(p.amount) as by_cheque, count(p.payment_id) as cheques
      from {{ ref('stg_orders') }} o
      left join {{ ref('stg_payments') }} p on p.order_id = o.order_id and p.method = 'cheque'
      group by 1
    expect: {structure.3: PASS, value.1: [PASS, WARN]}

  - name: one_value_only
    why: A constant column is worth a note and no more.
    sql: select order_id, channel from {{ ref('stg_orders') }} where channel = 'web'
    expect: {structure.3: PASS}
    says: [INFO]

  - name: spec_counts_wrongly
    why: The rows are right, so the spec is corrected.
    sql: select order_id from {{ ref('stg_orders') }} where channel = 'store'
    spec: |
      - Filters: channel = 'store'
      - Expected rows: 11

      Ask finance before changing this filter.
    expect: {structure.3: PASS}
    spec_contains: ["channel = 'store'\n- Expected rows: 6\n\nAsk finance"]

  - name: no_match_and_no_near_match
    why: The keys have different names and no value in common, as in a sample.
    files:
      sampled_owners.sql: select * from (values ('u1', 'x'), ('u2', 'y')) as t(user_id, team)
      sampled_contacts.sql: select 'c' || n as contact_id, 'u' || (n + 7) as owner_id from generate_series(1, 6) as t(n)
    sql: |
      select c.contact_id, u.team, u.user_id from {{ ref('sampled_contacts') }} c
      left join {{ ref('sampled_owners') }} u on c.owner_id = u.user_id
    expect: {structure.3: WARN}
    says: ["matches no row: team, user_id"]

  - name: no_match_in_a_handful
    why: Two rows may well miss by chance, so it is only a note.
    files:
      few_owners.sql: select * from (values ('u1', 'x'), ('u2', 'y')) as t(user_id, team)
      few_contacts.sql: select * from (values ('c1', 'u8'), ('c2', 'u9')) as t(contact_id, owner_id)
    sql: |
      select c.contact_id, u.team from {{ ref('few_contacts') }} c
      left join {{ ref('few_owners') }} u on c.owner_id = u.user_id
    expect: {structure.3: PASS}
    says: ["matches no row: team"]
