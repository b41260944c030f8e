version: 2
models:
- name: stg_scrap_weigh_ins
  columns:
  - name: ticket_id
    data_tests:
    - unique
    - not_null
