about: >-
  For a model in scope, it splits the inputs on the column that is compared with `{{ this }}`, runs
  the whole query on the earlier rows and the incremental query on the rest, applies the strategy,
  and compares with a full refresh. So it needs no second build. It tries no new rows, rows in
  order, the rest of a day, late rows and rows of other inputs, on 20,000 rows of the watched input.
  It follows `append`, `delete+insert`, `merge` and `microbatch`, with `unique_key`,
  `incremental_predicates`, `merge_update_columns` and `merge_exclude_columns`. A custom strategy or
  merge clause, a hook that may write, or `current_date` in the key is not replayed, and the report
  says so. Columns from the clock, chance or a constant are not compared.
kinds:
  incremental-replay:
    finds: A first load and an incremental run leave missing, extra or changed rows.
    repair: >-
      Up to three edits whose replay leaves the right rows: of the predicates, the updated columns
      or `unique_key`, or of the filter (`>=`, a whole day or group, another watermark, a look back,
      none).
    example:
      name: replay_tie
      why: The rest of the last day is never loaded.
      sql: |
        {{ config(materialized='incremental', unique_key='sale_id') }}
        select sale_id, amount, sold_on from {{ ref('replay_days') }}
        {% if is_incremental() %} where sold_on [[> => >=]] (select max(sold_on) from {{ this }}) {% endif %}
      same_data: true
      expect: {trap.incremental-replay: WARN}
      says: tie with the watermark
      repair: suggested
      contains: ["sold_on >= (select"]
      defaults: replay

  incremental-refused:
    finds: The warehouse refuses the incremental query, so the second run will fail.
    example:
      name: replay_unknown_column
      why: The table has no such column, which only the second run finds out.
      sql: |
        {{ config(materialized='incremental') }}
        select sale_id, sold_at as happened_at from {{ ref('replay_prompt') }}
        {% if is_incremental() %} where sold_at > (select max([[t.sold_at => happened_at]]) from {{ this }} t) {% endif %}
      same_data: true
      expect: {trap.incremental-replay: WARN}
      says: the next run will fail
      defaults: replay

  incremental-restless:
    finds: A model that records changes, as a snapshot does, finds some when its input has none.
    example:
      name: replay_history
      why: A NULL never equals its stored copy, so each run would add a version.
      committed:
        replay_tills.sql: |
          select * from (values (1, 'Ann', date '2024-05-01'), (2, null, date '2024-05-01'))
            as tills (till_id, clerk, exported_on)
      sql: |
        {{ config(materialized='incremental', unique_key=['till_id', 'valid_from']) }}
        with changed as (
          select till_id, clerk, exported_on as valid_from, true as is_open from {{ ref('replay_tills') }} as fresh
          {% if is_incremental() %}
          where not exists (select 1 from {{ this }} as held
            where held.till_id = fresh.till_id and held.is_open and held.clerk [[= => is not distinct from]] fresh.clerk)
          {% endif %})
        select * from changed
        {% if is_incremental() %}
        union all
        select held.till_id, held.clerk, held.valid_from, false from {{ this }} as held
        join changed on changed.till_id = held.till_id and held.valid_from < changed.valid_from
        {% endif %}
      same_data: true
      expect: {trap.incremental-replay: WARN}
      says: takes 1 of its rows for changed
      defaults: replay
