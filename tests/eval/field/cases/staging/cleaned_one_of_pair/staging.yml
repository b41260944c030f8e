version: 2
models:
- name: stg_recipe_views
  columns:
  - name: view_id
    data_tests:
    - unique
    - not_null
