# Results that the data shows to be wrong, from SQL that reads well.
defaults:
  common:
    sp_readings.sql: |
      select i as reading_id, i % 10 as meter_id, date '2024-01-01' + cast(i as integer) as read_on,
          date '2024-02-01' + cast(2 * i as integer) as billed_on,
          (i % 10) * 7919 % 5000 + i * i as dial, i * 37 % 11 as used,
          cast(null as varchar) as street, 'Road ' || cast(i as varchar) as street_text,
          case when i % 7 = 0 then '' else 'm' || cast(i % 3 as varchar) end as reader_id,
          case when i % 9 = 0 then 'Gas ' when i % 2 = 0 then 'Gas' else 'Water' end as fuel,
          case when i % 2 = 0 then 'day' else 'night' end as tariff,
          cast(null as integer) as int_value, i * 1.5 as real_value
      from generate_series(1, 40) as t(i)
cases:
  - name: blank_passes_not_null
    why: A blank is no reader.
    sql: select reading_id from {{ ref('sp_readings') }} where reader_id is not null[[ =>  and reader_id <> '']]
    expect: {trap.lost-values: WARN}
    says: blank

  - name: padded_category_passed_on
    why: The model does nothing with it.
    sql: select reading_id, fuel, reader_id from {{ ref('sp_readings') }}
    expect: {trap.idle-step: PASS}

  - name: backward_period_and_its_length
    why: The length is negative because the period runs backwards, which is one fault.
    sql: |
      with periods as (
        select reading_id, read_on as start_date,
            case when reading_id = 7 then read_on - 3 else billed_on end as end_date
        from {{ ref('sp_readings') }})
      select reading_id, start_date, end_date, end_date - start_date as duration_days from periods
    expect: {trap.impossible-value: WARN}
    says: lies before

  - name: first_run_of_a_snapshot
    why: No reading has changed yet, so none has an earlier version.
    only: duckdb
    committed:
      sp_history.yml: |
        snapshots:
          - name: sp_history
            relation: ref('sp_readings')
            config: {unique_key: reading_id, strategy: timestamp, updated_at: read_on}
    sql: |
      select reading_id, tariff, lag(tariff) over (partition by reading_id order by read_on) as tariff_before
      from {{ ref('sp_history') }}
    expect: {trap.idle-step: PASS}
