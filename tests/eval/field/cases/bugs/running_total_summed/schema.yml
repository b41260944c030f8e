version: 2
models:
- name: daily_raffle_stats
  description: Raffle figures by day.
  columns:
  - name: draw_date
    data_tests:
    - unique
    - not_null
  - name: draws
    data_tests:
    - not_null
  - name: tickets
    data_tests:
    - not_null
  - name: takings
    data_tests:
    - not_null
