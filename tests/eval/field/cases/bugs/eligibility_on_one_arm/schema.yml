version: 2
models:
- name: club_client_stylists
  description: The stylist assigned to each club client.
  columns:
  - name: client_id
    data_tests:
    - unique
    - not_null
