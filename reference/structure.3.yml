about: >-
  Each join is measured on its own, so a fan-out below a GROUP BY is seen. A key is declared by a
  `unique` or `unique_combination_of_columns` test, a key constraint, or `unique_key`; not by the
  last under `delete+insert`, which replaces groups of rows. From 100,000 rows, the repeated rows of
  a table with a declared key are taken to differ. From 1,000,000, the step at which a key repeats
  is not sought.
kinds:
  fan-out:
    finds: >-
      A join multiplies rows. It is a FAIL if the lookup's repeated rows are identical in every
      column and change the output. It is a WARN if they may be real events, if only some are
      identical, or if the join did not multiply at the base. Rows that differ may be meant, and
      pass.
    repair: >-
      Deduplicate the lookup in this model, which is proven for the FAIL. After an edit, complete
      the key or put the base's join back.
    example:
      name: repeat_using
      why: USING, over a CTE that renames the key.
      sql: |
        with countries as (select [[ => distinct ]]code as country_code, country_name from {{ ref('stg_countries') }})
        select customer_id, country_name
        from {{ ref('stg_customers') }} inner join countries using (country_code)
      expect: {structure.3: FAIL}
      repair: rule
      defaults: grain

  grain:
    finds: >-
      A declared key repeats. It is a WARN where dbt's test would only warn, or `unique_key` may
      name a group.
    repair: >-
      Mend the step at which the rows multiply: complete a join's key, end a range, aggregate one
      side first, drop a GROUP BY key, or keep one copy or the latest version. Rows that differ and
      have no order get no repair, since any choice would be a guess.
    example:
      name: grain_unique_test
      why: Two orders have two payments each, and neither may be picked.
      sql: |
        select o.order_id, [[p.amount => sum(p.amount)]] as paid
        from {{ ref('stg_orders') }} o join {{ ref('stg_payments') }} p using (order_id)
        [[ => group by 1]]
      unique: order_id
      expect: {tests: FAIL, structure.3: FAIL}
      repair: suggested
      defaults: grain

  lost-rows:
    finds: >-
      An inner join drops over a tenth of its rows, or rows with a computed label or a value that
      the lookup does not cover. It is a FAIL if the spec calls the join LEFT. With no such cause,
      up to 5 rows are a note, or 20 in an unchanged model.
    repair: Make it a LEFT JOIN, or move the range's bound.
    example:
      name: fewer_rows_by_join
      why: The inner join drops three of seven customers.
      sql: |
        with billed as (select distinct customer_id from {{ ref('fct_invoices') }})
        select c.customer_id, billed.customer_id is not null as is_billed
        from {{ ref('stg_customers') }} c [[inner => left]] join billed on billed.customer_id = c.customer_id
      expect: {structure.3: WARN}
      defaults: grain

  edited-join:
    finds: >-
      An edit made a join inner or changed its keys, and more rows lack a match than at the base.
    repair: Put back the base's condition and kind.
    example:
      name: join_made_inner
      why: The guest's order has no customer, and goes.
      base: select o.order_id, c.name from {{ ref('stg_orders') }} o left join {{ ref('stg_customers') }} c using (customer_id)
      sql: select o.order_id, c.name from {{ ref('stg_orders') }} o [[ => left ]]join {{ ref('stg_customers') }} c using (customer_id)
      expect: {structure.3: WARN}
      says: ["stg_customers keeps 11 of 12 rows; at the base, 12 of 12"]
      defaults: plain

  all-null:
    finds: >-
      Columns are all NULL because an outer join never matches or a `try_cast` always fails. The
      join is a FAIL if it would match in another case, padding, type or time of day, or on another
      column.
    repair: Respell the keys, or join on the other column.
    example:
      name: null_from_wrong_key
      why: The join never matches, so a populated column arrives all NULL.
      sql: |
        with orders as (select * from {{ ref('stg_orders') }}),
        customers as (select * from {{ ref('stg_customers') }})
        select orders.order_id, customers.email
        from orders left join customers on customers.customer_id = orders.[[order_id => customer_id]]
      expect: {structure.3: FAIL}
      says: [email]
      repair: suggested
      defaults: grain

  near-keys:
    finds: >-
      A join misses rows whose keys differ only in case, padding, leading zeros or time of day, or
      are cleaned on one side only.
    repair: Spell both keys alike.
    example:
      name: some_keys_in_lower_case
      why: One event spells its country de.
      sql: |
        select e.event_id, k.country_name
        from {{ ref('nl_events') }} e
        left join (select distinct * from {{ ref('stg_countries') }}) k on k.code = [[e.country => upper(e.country)]]
      expect: {structure.3: WARN}
      repair: suggested
      defaults: nulls

  unlisted:
    finds: >-
      A list that is written in SQL lacks values that two or more rows have, in up to half the rows.
    example:
      name: list_lacks_an_entry
      why: Two customers are in the US.
      sql: |
        select c.customer_id, z.zone
        from {{ ref('stg_customers') }} c
        left join (values ('DE', 'west'), ('FR', 'west'), ('BN', 'east')[[ => , ('US', 'far')]]) as z (code, zone) on z.code = c.country_code
      expect: {structure.3: WARN}
      defaults: nulls

  empty:
    finds: >-
      The model has no rows, though it reads a table. It is a note if it reads none, or only an
      empty seed.
    example:
      name: no_rows_at_all
      why: An empty model may be right today.
      sql: select order_id from {{ ref('stg_orders') }} where channel = '[[WEB => web]]'
      expect: {structure.3: WARN}
      defaults: grain

  constant-columns:
    finds: A column has one value.
