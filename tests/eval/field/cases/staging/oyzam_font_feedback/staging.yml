version: 2
models:
- name: oyzam_stg_catalogue
  description: Entries of the public catalogue, including ones since withdrawn.
  columns:
  - name: entry_id
    tests:
    - unique
    - not_null
