kinds:
  source-changed:
    finds: >-
      A modified model drives from another table than at the base. It is a FAIL against a `--task`
      that does not name the new table, or a spec that names the old one, and passes if `--task`
      names the new one. Otherwise, or if the old table is gone or the new one is built from it, it
      is a WARN.
    repair: Restore that reference, and keep the rest of the edit.
    example:
      name: swap_against_the_task
      why: The task asks for something else.
      pack: task
      task: Add the channel to swap_against_the_task.
      base: select order_id from {{ ref('stg_orders') }}
      sql: select order_id, channel from {{ ref('[[stg_orders_again => stg_orders]]') }}
      committed:
        stg_orders_again.sql: select 1 as order_id, 'web' as channel
      expect: {structure.5: FAIL}
      repair: suggested
      defaults: source

  source-dropped:
    finds: A modified model no longer reads a table that it drove from.
    example:
      name: branch_dropped
      why: The edit lost the invoices.
      base: select amount from {{ ref('stg_orders') }} union all select amount from {{ ref('fct_invoices') }}
      sql: select amount + 1 as amount from {{ ref('stg_orders') }}[[ =>  union all select amount from {{ ref('fct_invoices') }}]]
      expect: {structure.5: WARN}
