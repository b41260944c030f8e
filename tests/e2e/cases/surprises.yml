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
  - name: dead_column_read
    why: The street is kept in another column.
    sql: select reading_id, trim([[street => street_text]]) as address from {{ ref('sp_readings') }}
    expect: {trap.lost-values: WARN}
    says: street_text

  - name: empty_slot_read
    why: No value is kept as an integer.
    sql: |
      select meter_id, max(case when tariff = 'day' then [[int_value => real_value]] end) as by_day
      from {{ ref('sp_readings') }} group by 1
    expect: {trap.lost-values: WARN}
    says: real_value

  - name: counted_after_the_dedupe
    why: One reading of each meter is left by then.
    sql: |
      with ranked as (
          select meter_id, row_number() over (partition by meter_id order by reading_id) as n
          from {{ ref('sp_readings') }}
      )
      select meter_id, count(*) as readings from ranked [[where n = 1 => where n > 0]] group by 1
    expect: {trap.idle-step: WARN}
    says: same in every row

  - name: moments_swapped
    why: The bill comes after the reading.
    sql: select reading_id, [[read_on - billed_on => billed_on - read_on]] as wait from {{ ref('sp_readings') }}
    expect: {trap.impossible-value: WARN}
    says: nearly every row

  - name: blank_passes_not_null
    why: A blank is no reader.
    sql: select reading_id from {{ ref('sp_readings') }} where reader_id is not null[[ =>  and reader_id <> '']]
    expect: {trap.lost-values: WARN}
    says: blank

  - name: blank_is_a_group
    why: The readings with no reader are not one reader's.
    sql: |
      select [[reader_id => nullif(reader_id, '')]] as reader_id, count(*) as readings
      from {{ ref('sp_readings') }} group by 1
    expect: {trap.idle-step: WARN}
    says: blank

  - name: padded_category_grouped
    why: Gas comes out twice.
    sql: select [[fuel => trim(fuel)]] as fuel, count(*) as readings from {{ ref('sp_readings') }} group by 1
    expect: {trap.idle-step: WARN}
    says: case or padding

  - name: padded_category_passed_on
    why: The model does nothing with it.
    sql: select reading_id, fuel, reader_id from {{ ref('sp_readings') }}
    expect: {trap.idle-step: PASS}

  - name: cap_before_scaling
    why: The cap is tested on the unscaled value.
    sql: |
      select reading_id, case when [[used => used * 10]] > 50 then 50 else used * 10 end as score
      from {{ ref('sp_readings') }}
    expect: {trap.impossible-value: WARN}
    says: beyond

  - name: meter_dial_summed
    why: The dial holds all that was used before.
    sql: select meter_id, sum([[dial => used]]) as consumed from {{ ref('sp_readings') }} group by 1
    expect: {trap.broken-total: WARN}
    says: only ever rises
