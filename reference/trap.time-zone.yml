about: It runs on models in scope, unless a pre-hook or `sql_header` sets the zone.
kinds:
  time-zone:
    finds: >-
      The model takes a day, an hour or a text from a `timestamptz`, and its rows differ between Los
      Angeles and Tokyo. One that was cast from a time with no zone does not count.
    repair: Add `at time zone 'UTC'`.
    example:
      name: zone_of_the_session
      why: A call at 02:00 UTC is on another day further west.
      sql: |
        select cast(called_at[[ =>  at time zone 'UTC']] as date) as called_on, count(*) as calls
        from {{ ref('order_calls') }} group by 1
      same_data: true
      expect: {trap.time-zone: WARN}
      repair: suggested
      defaults: replay_order
