version: 2
models:
- name: recipe_views_cleaned
  description: Recipe page views.
  columns:
  - name: view_id
    data_tests:
    - unique
