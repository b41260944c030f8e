version: 2
models:
- name: scout_contact_export
  description: One row per scout and contact, in the layout of the membership system's import file.
  data_tests:
  - unique_combination_of_columns:
      arguments:
        combination_of_columns:
        - scout_id
        - contact_order
  columns:
  - name: scout_id
    data_tests:
    - not_null
  - name: contact_order
    data_tests:
    - not_null
  - name: relation
    data_tests:
    - not_null
    - accepted_values:
        arguments:
          values:
          - mother
          - father
          - other
  - name: phone_1_type
    data_tests:
    - not_null
    - accepted_values:
        arguments:
          values:
          - Home
          - Work
          - Mobile
  - name: phone_2_type
    data_tests:
    - not_null
    - accepted_values:
        arguments:
          values:
          - Home
          - Work
          - Mobile
