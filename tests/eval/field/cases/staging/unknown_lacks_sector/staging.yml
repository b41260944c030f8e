version: 2
models:
- name: stg_card_spend
  columns:
  - name: payment_id
    data_tests:
    - unique
    - not_null
- name: stg_terminal_labels
  columns:
  - name: terminal
    data_tests:
    - unique
    - not_null
