version: 2
models:
- name: stg_bookshop_stock
  columns:
  - name: item_id
    data_tests:
    - unique
    - not_null
- name: stg_book_sections
  columns:
  - name: code
    data_tests:
    - unique
    - not_null
- name: stg_book_shelves
  columns:
  - name: code
    data_tests:
    - unique
    - not_null
