helpdesk:
  target: dev
  outputs:
    dev:
      type: duckdb
      path: helpdesk.duckdb
      threads: 1
