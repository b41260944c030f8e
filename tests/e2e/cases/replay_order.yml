# Results that depend on the order in which rows are read, or on the session's time zone.
defaults:
  common:
    order_calls.sql: |
      select * from (values
        (1, 1, 'open', date '2024-05-01', timestamptz '2024-05-01 02:00:00+00'),
        (2, 1, 'held', date '2024-05-02', timestamptz '2024-05-02 09:00:00+00'),
        (3, 1, 'done', date '2024-05-02', timestamptz '2024-05-02 22:00:00+00'),
        (4, 2, 'open', date '2024-05-03', timestamptz '2024-05-03 12:00:00+00')
      ) as calls (call_id, desk_id, stage, called_on, called_at)
cases:
  - name: order_second_place
    why: Two calls tie for the place that is pivoted out.
    sql: |
      with numbered as (
        select call_id, desk_id, stage,
          row_number() over (partition by desk_id order by called_on[[ => , call_id]]) as nth
        from {{ ref('order_calls') }})
      select desk_id, max(case when nth = 2 then stage end) as second_stage from numbered group by 1
    same_data: true
    expect: {trap.order-dependent: WARN, trap.tied-order: PASS}
    repair: suggested

  - name: order_arg_max
    why: Two calls share the last day.
    sql: select desk_id, arg_max(stage, [[called_on => call_id]]) as stage from {{ ref('order_calls') }} group by 1
    only: duckdb
    same_data: true
    expect: {trap.order-dependent: WARN}

  - name: order_does_not_matter
    why: The list is only shown, and the tied rows agree in what is kept of them.
    sql: |
      with numbered as (
        select *, row_number() over (partition by desk_id order by called_on desc) as nth
        from {{ ref('order_calls') }}),
      listed as (select desk_id, string_agg(stage, ', ') as stages from {{ ref('order_calls') }} group by 1)
      select n.desk_id, n.called_on, l.stages from numbered n join listed l on l.desk_id = n.desk_id
      where n.nth = 1
    expect: {trap.order-dependent: PASS, trap.tied-order: PASS}

  - name: zone_does_not_matter
    why: Instants are compared with instants, and every call is in one year anywhere.
    sql: |
      select call_id, extract(year from called_at) as year_called from {{ ref('order_calls') }}
      where called_at > timestamptz '2024-05-02 08:00:00+00'
    expect: {trap.time-zone: PASS}

  - name: zone_put_on_and_taken_off
    why: Neither the text nor the time of the model above had a zone, so each is read back as it was.
    only: duckdb
    committed:
      local_calls.sql: |
        select * from (values (1, '2024-05-01 02:00:00', timestamp '2024-05-01 02:00:00'),
          (2, '2024-05-02', timestamp '2024-05-02 22:00:00')) as calls (call_id, noted, rang_at)
      zoned_calls.sql: select call_id, noted, cast(rang_at as timestamptz) as rang_at from {{ ref('local_calls') }}
    sql: |
      select call_id, cast(cast(noted as timestamptz) as date) as noted_on, cast(rang_at as date) as rang_on
      from {{ ref('zoned_calls') }}
    expect: {trap.time-zone: PASS}

  - name: zone_named_in_a_text
    why: These texts have an offset, and so are instants.
    only: duckdb
    committed:
      offset_calls.sql: |
        select * from (values (1, '2024-05-01 02:00:00-01'), (2, '2024-05-02 22:00:00-01')) as calls (call_id, noted)
    sql: |
      select call_id, cast(cast(noted as timestamptz)[[ =>  at time zone 'UTC']] as date) as noted_on from {{ ref('offset_calls') }}
    same_data: true
    expect: {trap.time-zone: WARN}
    repair: suggested
