about: It is N/A without `--domain`.
kinds:
  status-filter:
    finds: >-
      A model aggregates one of the domain's metrics over excluded statuses, nothing on the way
      filters, groups by or outputs the status, and excluding them changes the result. It is a WARN
      where the rows may belong: in a lifetime value, a balance or a figure described as gross,
      under a status that is not the sale's, or where the model deals with returns otherwise.
    repair: >-
      Filter in WHERE or in the outer join, and keep NULL statuses. Where that would change other
      columns, put `FILTER (WHERE …)` on the metrics alone. It is proven for the FAIL.
    example:
      name: revenue_with_returns
      why: Three orders were returned or cancelled.
      sql: |
        select sum(amount) as total_revenue from {{ ref('stg_orders') }}
        [[ => where coalesce(status, '') not in ('returned', 'cancelled')]]
      expect: {value.3: FAIL}
      repair: rule
      want: values (310)
      defaults: statuses

  status-near-miss:
    finds: The metric includes a status that resembles an excluded one.
    repair: The same filter.
    example:
      name: revenue_near_miss
      why: A pending return may or may not count.
      sql: select sum(amount) as revenue from {{ ref('pending_orders') }}[[ =>  where status <> 'return_pending']]
      expect: {value.3: WARN}
      defaults: statuses
