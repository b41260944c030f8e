version: 2
models:
- name: qyster_flight_month_audience
  description: Monthly audience totals from the podcast ad network.
  columns:
  - name: id
    description: Surrogate key
    tests:
    - unique
    - not_null
