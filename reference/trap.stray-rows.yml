about: >-
  It runs on models in scope. A mark counts in a table that the model's rows start from or that it
  adds up. It does not in a lookup, nor in a model that others only look up by the table's own id.
  Its words are `dead_rows` and `live_rows` in the vocabulary.
kinds:
  marked-rows:
    finds: >-
      A flag, a time or a status marks up to 40% of the rows as deleted, void or a test, and the
      model neither reads it nor passes it on. Or the model or a CTE is named for one value of such
      an unread column. Or one branch of a UNION lacks a filter that another has. Or every snapshot
      of a table is added up.
    repair: Add the filter.
    example:
      name: deleted_rows_are_counted
      why: Three hires were deleted.
      sql: |
        select bike_id, count(*) as hires from {{ ref('hire_extras') }}
        where hire_status = 'done'[[ =>  and not is_deleted]]
        group by 1
      expect: {trap.stray-rows: WARN}
      repair: suggested
      defaults: rows

  null-group:
    finds: A query groups by two ids, and up to half of the rows lack the second.
    repair: Leave those rows out.
    example:
      name: nobody_is_a_guide
      why: Four hires had no guide.
      sql: |
        select bike_id, guide_id, sum(hours) as hours from {{ ref('hire_extras') }}
        where hire_status = 'done' and not is_deleted[[ =>  and guide_id is not null]]
        group by 1, 2
      expect: {trap.stray-rows: WARN}
      repair: suggested
      defaults: rows
