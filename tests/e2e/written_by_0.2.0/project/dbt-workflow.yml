version: 1
domain: domain.yml
task: Report the takings of each customer
exclude: [draft]
max_rounds: 4
project-timeout: 10m
gate-timeout: 30s
query-timeout: 1m
worker-timeout: 5m
dbt-timeout: 5m
fail-on: medium
