about: >-
  It runs the base's SQL over today's inputs. A total is the sum of a numeric column that is no
  identifier. The edit is cut into parts (conditions, joins, expressions, groupings, limits,
  branches), and each of the first 8 is taken out in turn, so their figures need not add up to the
  whole. An incremental model is compared as a full build gives it. Floats are compared at single
  precision, columns that use the clock or chance are left out, and those past the 300th get no
  figures. A change to a macro shows only in models whose own file changed too.
kinds:
  refactor-changes-data:
    finds: >-
      `--task` promises the same data, and rows, values or columns differ; a query that times out is
      then a SKIP. "Refactor orders" promises that for every modified model, and "Refactor orders.
      Fix the count in users." for `orders` only. A further clause, as in "Refactor orders and
      exclude the returns", takes the promise away.
    example:
      name: tidied_orders
      why: Order 101 is for exactly 40.
      task: Refactor tidied_orders.
      base: select order_id from {{ ref('stg_orders') }} where not (amount < 40)
      sql: select order_id from {{ ref('stg_orders') }} where amount [[> => >=]] 40
      alone: true

  measured:
    finds: What the edit did to the rows and totals.

  not-compared:
    finds: The base's SQL no longer runs, or times out.
