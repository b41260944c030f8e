version: 2
models:
- name: stg_diving_awards
  columns:
  - name: award_id
    data_tests:
    - unique
    - not_null
- name: stg_diving_card_designs
  columns:
  - name: design_id
    data_tests:
    - unique
    - not_null
- name: stg_diving_cards_issued
  columns:
  - name: card_id
    data_tests:
    - unique
    - not_null
