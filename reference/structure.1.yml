about: An ephemeral model needs no table, and passes.
kinds:
  missing-table:
    finds: The model's table or view does not exist.
    repair: Build it, with the missing seeds and models above it.
    verdict: FAIL
    grade: proven
    example:
      name: never_built
      why: A new model that nobody ran.
      sql: select order_id, amount from {{ ref('stg_orders') }}
      unbuilt: [never_built]
      expect: {structure.1: FAIL}
      repair: rule
      edits: []
      want: select order_id, amount from raw_orders

  no-model-file:
    finds: A YML entry describes a model that has no file.
    verdict: WARN
    no_example: It has no SQL.
