version: 2
models:
- name: stg_concerts
  columns:
  - name: concert_code
    data_tests:
    - unique
    - not_null
- name: stg_concert_series
  columns:
  - name: series_code
    data_tests:
    - unique
    - not_null
- name: stg_box_office_prices
  columns:
  - name: price_id
    data_tests:
    - unique
    - not_null
