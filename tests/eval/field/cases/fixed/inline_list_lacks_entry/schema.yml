version: 2
models:
- name: scrap_ticket_values
  columns:
  - name: ticket_id
    data_tests:
    - unique
    - not_null
