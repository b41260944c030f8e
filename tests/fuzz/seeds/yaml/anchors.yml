base: &b {type: duckdb, n: 0x1F, on: yes}
out:
  <<: [*b]
  path: |
    a
  list: [1.5e3, ~, "x", *b]
