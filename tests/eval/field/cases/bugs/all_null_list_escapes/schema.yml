version: 2
models:
- name: crate_class_mismatches
  description: Crates whose declared class is found on none of their items.
  columns:
  - name: crate_id
    data_tests:
    - unique
    - not_null
