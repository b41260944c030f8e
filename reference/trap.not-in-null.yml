kinds:
  not-in:
    finds: The subquery of a NOT IN holds a NULL, so the condition is never true.
    repair: Drop the NULLs in the subquery.
    example:
      name: not_in_over_cte
      why: The NULL comes through a CTE.
      sql: |
        with buyers as (select distinct customer_id from {{ ref('stg_orders') }})
        select customer_id, name from {{ ref('stg_customers') }}
        where customer_id NOT IN (SELECT customer_id FROM buyers[[ =>  WHERE customer_id IS NOT NULL]])
      expect: {trap.not-in-null: FAIL}
      repair: rule
      want: values (7, 'Customer G')
