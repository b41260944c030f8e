version: 2
models:
- name: stg_freight_legs
  columns:
  - name: leg_id
    data_tests:
    - unique
    - not_null
- name: stg_port_register
  columns:
  - name: port_code
    data_tests:
    - unique
    - not_null
