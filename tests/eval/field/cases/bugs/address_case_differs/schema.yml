version: 2
models:
- name: vault_gold_totals
  columns:
  - name: held_on
    data_tests:
    - not_null
  - name: units
    data_tests:
    - not_null
  - name: amount
    data_tests:
    - not_null
  - name: units_change
    data_tests:
    - not_null
  - name: amount_change
    data_tests:
    - not_null
