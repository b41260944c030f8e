version: 2
models:
- name: stg_boiler_units
  columns:
  - name: boiler_id
    data_tests:
    - unique
    - not_null
- name: stg_boiler_callouts
  columns:
  - name: callout_id
    data_tests:
    - unique
    - not_null
