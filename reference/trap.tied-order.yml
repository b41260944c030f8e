kinds:
  tied-order:
    finds: >-
      Row 1 is kept of an order in which differing rows tie, so the result can change between runs.
    repair: End the order with a time, a key or another column.
    example:
      name: tied_dedupe
      why: Two rows share the address and the time.
      committed:
        tied_signups.sql: |
          select * from (values (1, 'a@example.com', date '2024-01-01'), (2, 'a@example.com', date '2024-01-01'))
              as t(signup_id, email, seen_on)
      sql: |
        with ranked as (
            select *, row_number() over (partition by email order by seen_on desc[[ => , signup_id desc]]) as nth
            from {{ ref('tied_signups') }}
        )
        select signup_id, email from ranked where nth = 1
      same_data: true
      expect: {trap.tied-order: WARN}
      want: values (2, 'a@example.com')
