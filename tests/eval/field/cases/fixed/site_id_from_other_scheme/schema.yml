version: 2
models:
- name: apprentice_terms_all
  description: Training history of every apprentice across both record systems, under the column names of the older one.
  columns:
  - name: housing
    data_tests:
    - accepted_values:
        arguments:
          values:
          - family
          - hostel
          - rented
