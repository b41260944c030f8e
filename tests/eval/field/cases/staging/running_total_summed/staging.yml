version: 2
models:
- name: stg_raffle_draws
  columns:
  - name: draw_no
    data_tests:
    - unique
    - not_null
