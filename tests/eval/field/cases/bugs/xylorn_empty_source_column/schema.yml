version: 2
models:
- name: xylorn_base_reader
  description: Base view of library readers, limited to those linked to a card.
  columns:
  - name: id
    tests:
    - unique
    - not_null
