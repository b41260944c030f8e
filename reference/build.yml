about: >-
  A table that is older than its SQL or its inputs, or was built for another target, is a SKIP of
  every check that needs it, and step8 builds it if the change made it so. One that was built from a
  stale or failed node is a SKIP of this check alone. dbt's `target/run/` and `run_results.json`
  show what a table was built from. Where they do not, it is compared with its query's rows.
kinds:
  dbt-error:
    finds: dbt cannot compile or build the model, or a package's model that it needs.
    repair: >-
      Respell each name that none of its tables has, if at most half of the letters differ or one
      name has all the words of the other, and the warehouse then accepts the query. A package is
      never edited.
    verdict: FAIL
    example:
      name: column_misspelt
      why: The column is called amount.
      sql: select order_id, [[amoutn => amount]] from {{ ref('stg_orders') }}
      alone: true

  stale:
    finds: A parent was rebuilt, and this table must not be.
    verdict: WARN
    no_example: It follows from a run of step8, and from no SQL.
