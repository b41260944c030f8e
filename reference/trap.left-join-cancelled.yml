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
