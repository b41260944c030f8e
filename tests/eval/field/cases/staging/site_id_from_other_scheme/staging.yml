version: 2
models:
- name: stg_apprentice_terms
  columns:
  - name: term_id
    data_tests:
    - unique
    - not_null
