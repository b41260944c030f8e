version: 2
models:
- name: stg_studio_clients
  columns:
  - name: client_id
    data_tests:
    - unique
    - not_null
- name: stg_studio_projects
  columns:
  - name: project_id
    data_tests:
    - unique
    - not_null
- name: stg_studio_invoices
  columns:
  - name: invoice_id
    data_tests:
    - unique
    - not_null
