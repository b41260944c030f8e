about: >-
  Extra and changed rows count only while the inputs hold their history: not when the table has rows
  older than any that its query gives, has `full_refresh: false` or the watermark in its
  `unique_key`, or records changes. From 100,000 rows, only the key and the watermark are compared,
  if there is a key.
kinds:
  incremental-drift:
    finds: >-
      The stored table differs from its whole query, and would after the next run too. It is a note
      if the replay shows the cause.
    repair: As for `incremental-replay`, if the next run then also mends the table.
    verdict: WARN, INFO
    example:
      name: drift_changed_row
      why: A sale was corrected after it had been loaded.
      sql: |
        {{ config(materialized='incremental', unique_key='sale_id') }}
        select sale_id, amount, sold_at from {{ ref('replay_prompt') }}
        {% if is_incremental() %}
        where sold_at > (select max(sold_at) from {{ this }})[[ =>  - interval '3 days']]
        {% endif %}
      after_build: update drift_changed_row set amount = 41 where sale_id = 4
      expect: {trap.incremental-replay: PASS, trap.incremental-drift: WARN}
      says: 1 row changed in amount
      repair: suggested
      contains: ["- interval '3 days'"]
      want: select sale_id, amount, sold_at from replay_prompt
      defaults: replay
