version: 2
models:
- name: pizza_order_couriers
  description: Orders with their courier.
  data_tests:
  - unique_combination_of_columns:
      arguments:
        combination_of_columns:
        - order_id
        - ordered_at
