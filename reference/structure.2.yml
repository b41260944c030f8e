about: >-
  A column that the YML declared and the base lacked too is not reported. A sibling reads one of the
  same parents, or lies in the same folder and has the same key.
kinds:
  missing-column:
    finds: >-
      The YML declares a column that the model lacks, and an upstream or a sibling has it, or
      `--task` names it.
    repair: >-
      Carry it from the upstream through every CTE, if only one table can be meant, the other
      columns stay the same, and no child's `*` or NATURAL join would change. It is proven where the
      model or that YML entry is new, since an old entry may be the stale side.
    example:
      name: column_flat
      why: The YML declares a column that the upstream has.
      sql: select customer_id, name[[ => , signup_date]] from {{ ref('stg_customers') }}
      yml: {columns: [customer_id, name, signup_date]}
      expect: {structure.2: FAIL}
      says: [signup_date]
      repair: rule

  lost-column:
    finds: >-
      An edit removed or renamed a column. It is a FAIL if the YML declares it or a child reads it,
      and `--task` does not name it.
    repair: >-
      Restore its expression, macros included, if that gives what it gave. A column that is marked
      personal is never put back.
    example:
      name: lost_expression
      why: The edit lost a declared column. Its expression comes back with its Jinja.
      base: |
        select
            order_id,
            amount * {{ var('cents', 100) }} as cents,
            channel
        from {{ ref('stg_orders') }}
      sql: |
        select
            order_id,
        [[ =>     amount * 100 as cents,]]
            upper(channel) as channel
        from {{ ref('stg_orders') }}
      yml: {columns: [order_id, cents, channel]}
      expect: {structure.2: FAIL}
      repair: suggested
      contains: ["{{ var('cents', 100) }}", upper(channel)]

  wrong-type:
    finds: >-
      The type's family differs from the YML's: text, integer, fractional, boolean, date, time,
      timestamp or nested. `numeric` without decimals also fits an integer, and text fits a UUID or
      JSON.
    repair: >-
      Cast it, if no value changes or fails and no model below would order numbers as text. It is
      graded as a missing column is.
    example:
      name: type_text_for_number
      why: Every value survives the cast.
      sql: select [[cast(order_id as varchar) => order_id]] as order_id, channel from {{ ref('stg_orders') }}
      yml: {columns: [{name: order_id, data_type: integer}]}
      expect: {structure.2: FAIL}
      repair: rule

  aspirational-column:
    finds: The YML declares columns that are found nowhere. One finding lists them all.
    example:
      name: column_found_nowhere
      why: Nothing upstream could supply churn_score, so the YML is stale.
      sql: select customer_id from {{ ref('stg_customers') }}
      yml: {columns: [customer_id, churn_score]}
      expect: {structure.2: WARN}
      says: [churn_score]

  conditional-column:
    finds: >-
      A declared column is selected only in a branch of a Jinja `if` that is not taken. It is a WARN
      if this change put it there.
    example:
      name: column_behind_a_variable
      why: The edit put the channel behind a variable that nobody sets.
      base: select order_id, channel from {{ ref('stg_orders') }}
      sql: |
        select order_id[[{% if var('wide', false) %}, channel{% endif %} => , channel]]
        from {{ ref('stg_orders') }}
      yml: {columns: [order_id, channel]}
      expect: {structure.2: WARN}

  unmapped-columns:
    finds: A created model leaves out upstream columns that have data.
