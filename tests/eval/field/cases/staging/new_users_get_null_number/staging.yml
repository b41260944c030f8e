version: 2
models:
- name: stg_recipe_site_visits
  columns:
  - name: visit_id
    data_tests:
    - unique
    - not_null
