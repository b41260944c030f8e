about: >-
  Each test of the root project runs read-only, as the statement that `dbt test` would send.
  `severity`, `where`, `warn_if`, `error_if`, `fail_calc` and `limit` mean what they mean to dbt.
  `store_failures`, `sql_header` and `--warn-error` have no effect, and a package's own tests are
  not run. A singular test is reported under the last model that it reads. A test that errs is a
  SKIP, or a WARN if its table or column is reported missing.
kinds:
  data-test:
    finds: A data test fails, or warns.
    verdict: FAIL, WARN
    example:
      name: test_fails
      why: The guest's order has no customer.
      sql: select order_id, customer_id from {{ ref('stg_orders') }}[[ =>  where customer_id is not null]]
      yml: {columns: [{name: customer_id, data_tests: [not_null]}]}
      alone: true
