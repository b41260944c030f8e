version: 2
models:
- name: diving_cards_to_print
  columns:
  - name: award_id
    data_tests:
    - unique
    - not_null
