about: >-
  Each count is taken again as `count(*)` and `count(distinct key)`, in every group, under the
  model's own joins and filters.
kinds:
  count:
    finds: >-
      `unique_X` or `distinct_X` counts an X more than once, or `total_X` is a distinct count that
      is short of the rows of a table of X. It is a WARN where the name claims less (`num_X`,
      `X_count`), or the rows may be versions, lines or links of an X. A description that says
      distinct excuses a total.
    repair: >-
      Add DISTINCT, which is proven. Or count every row, which is proven only where the spec says
      `COUNT(*)`.
    example:
      name: unique_counts_rows
      why: Customers with two orders count twice.
      sql: select channel, count([[ => distinct ]]customer_id) as unique_customers from {{ ref('stg_orders') }} group by 1
      expect: {value.2: FAIL}
      repair: rule
      defaults: values
