version: 2
models:
- name: box_office_catalogue
  description: Concerts and series that the box office offers.
  columns:
  - name: item_code
    data_tests:
    - unique
    - not_null
  - name: item_type
    data_tests:
    - not_null
