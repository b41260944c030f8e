version: 2
models:
- name: bakery_sell_through
  description: 'Weekly sell-through by volume of cabinets with a card reader: units loaded against units sold.'
  data_tests:
  - unique_combination_of_columns:
      arguments:
        combination_of_columns:
        - cabinet_id
        - week_start
  - expression_is_true:
      arguments:
        expression: loaded >= 0
  - expression_is_true:
      arguments:
        expression: removed >= 0
  - expression_is_true:
      arguments:
        expression: sold >= 0
  - expression_is_true:
      arguments:
        expression: unsold >= 0
  columns:
  - name: cabinet_id
    data_tests:
    - not_null
    - relationships:
        arguments:
          to: ref('stg_bakery_cabinets')
          field: cabinet_id
  - name: week_start
    data_tests:
    - not_null
  - name: loaded
    data_tests:
    - not_null
  - name: removed
    data_tests:
    - not_null
  - name: sold
    data_tests:
    - not_null
  - name: unsold
    data_tests:
    - not_null
