version: 2
models:
- name: studio_invoice_facts
  columns:
  - name: invoice_key
    data_tests:
    - unique
    - not_null
