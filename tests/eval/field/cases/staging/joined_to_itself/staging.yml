version: 2
models:
- name: stg_vet_invoices
  columns:
  - name: invoice_id
    data_tests:
    - unique
    - not_null
