version: 2
models:
- name: zymbal_clips_lifetime
  description: Lifetime totals of clips on all networks.
  columns:
  - name: id
    description: Surrogate key
    tests:
    - unique
    - not_null
