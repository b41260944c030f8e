version: 2
models:
- name: rylock_guide_performance
  description: Readership figures for the walking guides on the website.
  columns:
  - name: id
    description: Surrogate key
    tests:
    - unique
    - not_null
