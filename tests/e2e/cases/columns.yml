# structure.2
cases:
  - name: column_through_three_ctes
    why: Each CTE that lists its columns must pass the new one on; those with * already do.
    sql: |
      with source as (
          select * from {{ ref('stg_orders') }}
      ),

      renamed as (
          select
              order_id,
              amount as order_amount[[ => , channel]]
          from source
      ),

      large as (select order_id, order_amount[[ => , channel]] from renamed where order_amount > 20),

      final as (select * from large)

      select * from final
    yml: {columns: [order_id, order_amount, channel]}
    expect: {structure.2: FAIL}
    repair: rule

  - name: column_leading_commas
    why: Upper case and leading commas, with a comment after the last item.
    sql: |
      SELECT
          O.ORDER_ID
        , O.AMOUNT -- in euros
      [[ =>   , O.ORDER_DATE]]
      FROM {{ ref('stg_orders') }} AS O
    yml: {columns: [order_id, amount, order_date]}
    expect: {structure.2: FAIL}
    repair: rule

  - name: column_trailing_comma
    why: The list already ends with a comma.
    only: duckdb
    crlf: true
    sql: |
      select
          order_id,
          amount,
      [[ =>     channel,]]
      from {{ ref('stg_orders') }}
    yml: {columns: [order_id, amount, channel]}
    expect: {structure.2: FAIL}
    repair: rule

  - name: column_from_joined_side
    why: The column belongs to the lookup, and must be qualified by its alias.
    sql: |
      select o.order_id, c.name[[ => , c.email]]
      from {{ ref('stg_orders') }} o
      left join {{ ref('stg_customers') }} c using (customer_id)
    yml: {columns: [order_id, name, email]}
    expect: {structure.2: FAIL}
    repair: rule

  - name: column_in_subquery
    why: A subquery in FROM is on the way too.
    sql: |
      select s.payment_id[[ => , s.method]]
      from (select payment_id, amount[[ => , method]] from {{ ref('stg_payments') }}) s
      where s.amount > 10
    yml: {columns: [payment_id, method]}
    expect: {structure.2: FAIL}
    repair: rule

  - name: column_in_both_branches
    why: Both branches of a UNION ALL need it.
    sql: |
      select order_id, 'small' as size[[ => , channel]] from {{ ref('stg_orders') }} where amount < 40
      union all
      select order_id, 'large' as size[[ => , channel]] from {{ ref('stg_orders') }} where amount >= 40
    yml: {columns: [order_id, size, channel]}
    expect: {structure.2: FAIL}
    repair: rule

  - name: column_after_a_loop
    why: The list ends inside a Jinja loop, where a new column would be written once for each turn.
    sql: |
      select
          payment_id,[[ =>  order_id,]]
          {%- for method in ['card', 'cash'] %}
          case when method = '{{ method }}' then amount else 0 end as {{ method }}_amount{{ ',' if not loop.last }}
          {%- endfor %}
      from {{ ref('stg_payments') }}
    yml: {columns: [payment_id, order_id, card_amount, cash_amount]}
    expect: {structure.2: FAIL}
    repair: rule
    contains: ["{%- for method in ['card', 'cash'] %}"]

  - name: column_keeps_ordinals
    why: ORDER BY 2 must still mean the amount once the column is in.
    sql: select order_id, amount[[ => , channel]] from {{ ref('stg_orders') }} order by 2 desc limit 3
    yml: {columns: [order_id, channel, amount]}
    expect: {structure.2: FAIL}
    repair: rule

  - name: two_columns_missing
    why: Both are added in one run.
    sql: select customer_id[[ => , name, email]] from {{ ref('stg_customers') }}
    yml: {columns: [customer_id, name, email]}
    expect: {structure.2: FAIL}
    repair: rule

  - name: column_would_change_the_grain
    why: Adding the column to the GROUP BY would split the rows, so no rule may add it.
    sql: |
      select customer_id, [[ => max(order_date) as order_date, ]]sum(amount) as ordered
      from {{ ref('stg_orders') }} group by 1
    yml: {columns: [customer_id, order_date, ordered]}
    expect: {structure.2: FAIL}
    repair: llm

  - name: column_would_undo_distinct
    why: Under DISTINCT, one more column means more rows.
    sql: select distinct channel from {{ ref('stg_orders') }}
    yml: {columns: [channel, order_date]}
    expect: {structure.2: FAIL}
    repair: never

  - name: column_missing_out_of_scope
    why: Nobody touched this model, so the finding is only a WARN.
    base: select customer_id from {{ ref('stg_customers') }}
    yml: {columns: [customer_id, email]}
    expect: {structure.2: WARN}

  - name: column_in_other_case
    why: Unquoted names match in any case.
    sql: select customer_id as CUSTOMER_ID, name from {{ ref('stg_customers') }}
    yml: {columns: [customer_id, NAME]}
    expect: {structure.2: PASS}

  - name: column_quoted
    why: Quoted names, one with a space and one a keyword.
    sql: select order_id as "Order Id", amount as "order" from {{ ref('stg_orders') }}
    yml: {columns: [{name: Order Id, quote: true}, {name: order, quote: true}]}
    expect: {structure.2: PASS}

  - name: unmapped_is_only_listed
    why: Columns that nobody asked for are listed and never added.
    sql: select customer_id from {{ ref('stg_customers') }}
    expect: {structure.2: PASS}
    says: [email, signup_date]

  - name: lost_aggregate
    why: The column was computed in a CTE and is lost from both selects.
    base: |
      with totals as (
          select order_id, sum(amount) as paid, max(amount) as largest_part from {{ ref('stg_payments') }} group by 1
      )
      select order_id, paid, largest_part from totals
    sql: |
      with totals as (
          select order_id, sum(amount) as paid[[ => , max(amount) as largest_part]] from {{ ref('stg_payments') }} group by 1
      )
      select order_id, paid[[ => , largest_part]] from totals where paid > 10
    yml: {columns: [order_id, paid, largest_part]}
    expect: {structure.2: FAIL}
    repair: suggested

  - name: lost_but_read_by_a_child
    why: No YML declares the column, but a child selects it.
    base: select order_id, amount * 2 as doubled from {{ ref('stg_orders') }}
    committed:
      reads_doubled.sql: select order_id, doubled from {{ ref('lost_but_read_by_a_child') }}
    sql: select order_id, channel from {{ ref('stg_orders') }}
    unbuilt: [reads_doubled]
    after_build: create table reads_doubled as select order_id, amount * 2 as doubled from raw_orders
    expect: {structure.2: FAIL}
    others: {reads_doubled: {build: [PASS, FAIL, SKIP, N/A]}}
    repair: suggested
    got: select order_id, doubled, channel from lost_but_read_by_a_child
    want: select order_id, amount * 2, channel from raw_orders

  - name: lost_and_unused
    why: Nothing declares or reads the lost column.
    base: select order_id, amount, channel from {{ ref('stg_orders') }}
    sql: select order_id, amount from {{ ref('stg_orders') }}
    expect: {structure.2: WARN}

  - name: lost_on_request
    why: The task asks for the column to go.
    pack: task
    task: Remove tripled from lost_on_request.
    base: select order_id, amount * 3 as tripled from {{ ref('stg_orders') }}
    sql: select order_id from {{ ref('stg_orders') }}
    yml: {columns: [order_id, tripled]}
    expect: {structure.2: [PASS, WARN]}

  - name: column_the_task_names
    why: The task asks for a column that must be derived.
    pack: task
    task: Give column_the_task_names an is_large flag for 50 or more.
    sql: select order_id[[ => , amount >= 50 as is_large]] from {{ ref('stg_orders') }}
    yml: {columns: [order_id, is_large]}
    expect: {structure.2: FAIL}
    repair: llm

  - name: missing_before_the_edit
    why: The edit did not cause it.
    base: select customer_id, name from {{ ref('stg_customers') }}
    sql: select customer_id, lower(name) as name from {{ ref('stg_customers') }}
    yml: {columns: [customer_id, name, email]}
    expect: {structure.2: PASS}

  - name: type_of_bare_column
    why: The cast needs an alias, or the column would lose its name.
    sql: select o.channel, [[o.order_id => cast(o.order_id as varchar) as order_id]] from {{ ref('stg_orders') }} o
    yml: {columns: [{name: order_id, data_type: varchar}]}
    expect: {structure.2: FAIL}
    repair: rule

  - name: type_behind_a_star
    why: The column reaches the output through *, so the cast goes where it is made.
    sql: |
      with days as (
          select order_id, [[order_date::text => order_date]] as ordered_on from {{ ref('stg_orders') }}
      )
      select * from days
    yml: {columns: [{name: ordered_on, data_type: date}]}
    expect: {structure.2: FAIL}
    repair: rule

  - name: type_cast_would_fail
    why: The text is not a number.
    sql: select [['#' || order_id => order_id]] as order_number from {{ ref('stg_orders') }}
    yml: {columns: [{name: order_number, data_type: integer}]}
    expect: {structure.2: FAIL}
    repair: llm

  - name: type_cast_would_lose_zeros
    why: The cast succeeds, but 007 is not 7.
    sql: select '00' || customer_id as customer_code from {{ ref('stg_customers') }}
    yml: {columns: [{name: customer_code, data_type: integer}]}
    expect: {structure.2: FAIL}
    repair: never

  - name: type_other_spellings
    why: Each type is of the declared family.
    sql: |
      select order_id, order_id as wide_id, channel, cast(amount as decimal(10, 2)) as amount,
          amount > 20 as is_big, cast(order_date as timestamp) as ordered_at
      from {{ ref('stg_orders') }}
    yml:
      columns:
        - {name: order_id, data_type: int4}
        - {name: wide_id, data_type: BIGINT}
        - {name: channel, data_type: character varying(20)}
        - {name: amount, data_type: "numeric(18, 2)"}
        - {name: is_big, data_type: bool}
        - {name: ordered_at, data_type: timestamp without time zone}
    expect: {structure.2: PASS}

  - name: stale_yml_in_an_edited_model
    why: The YML's type is as old as the model's, so either may be the stale side.
    base: select order_id, cast(order_date as varchar) as ordered_on from {{ ref('stg_orders') }}
    sql: select order_id, [[cast(order_date as varchar) => cast(cast(order_date as varchar) as date)]] as ordered_on, channel from {{ ref('stg_orders') }}
    yml: {columns: [{name: ordered_on, data_type: date}]}
    expect: {structure.2: FAIL}
    repair: suggested

  - name: personal_column_is_not_put_back
    why: It may have been removed to protect it.
    base: select customer_id, email as contact from {{ ref('stg_customers') }}
    sql: select customer_id from {{ ref('stg_customers') }}
    yml: {columns: [{name: contact, config: {meta: {pii: true}}}]}
    pack: personal
    expect: {structure.2: FAIL}
    says: [marked personal]
    repair: never

  - name: rename_is_called_a_rename
    why: The column is still there.
    base: select order_id, amount * 2 as doubled from {{ ref('stg_orders') }}
    sql: select order_id, amount * 2 as twice from {{ ref('stg_orders') }}
    yml: {columns: [doubled]}
    expect: {structure.2: FAIL}
    says: [renamed the column doubled to twice]
    repair: suggested

  - name: expression_tested_as_a_column
    why: It is there for its test, and is no column that the model lacks.
    sql: select order_id, customer_id from {{ ref('stg_orders') }}
    yml:
      columns: [{name: "order_id * 1000 + customer_id", data_tests: [unique]}]
    expect: {structure.2: PASS}
