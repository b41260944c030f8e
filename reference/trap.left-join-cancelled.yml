kinds:
  left-join-cancelled:
    finds: WHERE drops all the rows that an outer join kept. With `is not null` it is a note.
    repair: Move the condition into ON.
    example:
      name: left_join_then_where
      why: The condition belongs in the ON clause, if all customers were meant.
      sql: |
        select c.customer_id, i.invoice_date
        from {{ ref('stg_customers') }} c
        left join {{ ref('fct_invoices') }} i on i.customer_id = c.customer_id
        [[where => and]] i.amount > 20
      expect: {trap.left-join-cancelled: WARN}

  lost-rows:
    finds: An inner join on a column that an outer join pads drops the rows which that kept.
    repair: Use a LEFT JOIN.
    example:
      name: inner_join_after_a_left_one
      why: The first hire has none before it.
      sql: |
        select h.hire_id, b.tag as tag_before from {{ ref('hires') }} h
        left join {{ ref('hires') }} earlier on earlier.hire_id = h.hire_id - 1
        [[inner => left]] join {{ ref('bikes') }} b on b.bike_id = earlier.bike_id
      expect: {trap.left-join-cancelled: WARN}
      repair: suggested
      defaults: rows
