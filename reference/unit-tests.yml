about: >-
  dbt creates temporary tables for them, so they run in neither `verify` nor `--dry-run`. They run
  at the start, and again for each model that is rebuilt.
kinds:
  unit-test:
    finds: A unit test gets other rows than it expects.
    verdict: FAIL
    example:
      name: unit_test_fails
      why: A euro has 100 cents.
      sql: select amount * [[10 => 100]] as cents from {{ ref('stg_orders') }}
      unit_test:
        given: [{input: "ref('stg_orders')", rows: [{amount: 2}]}]
        expect: {rows: [{cents: 200}]}
      alone: true
