version: 2
models:
- name: stg_scaffold_moves
  columns:
  - name: move_id
    data_tests:
    - unique
    - not_null
