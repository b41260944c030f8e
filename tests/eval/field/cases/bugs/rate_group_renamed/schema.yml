version: 2
models:
- name: studio_render_spend
  columns:
  - name: ran_on
    data_tests:
    - unique
    - not_null
  - name: spend
    data_tests:
    - not_null
