kinds:
  union-order:
    finds: >-
      UNION branches have columns of the same names in other places. It is a WARN if one table's
      pairs may be listed both ways round.
    repair: Reorder the columns.
    example:
      name: union_order
      why: Branches match by position.
      sql: select 1 a, 2 b union all select [[2 b, 1 a => 1 a, 2 b]]
      expect: {trap.union-order: FAIL}
      repair: suggested
      want: values (1, 2), (1, 2)
