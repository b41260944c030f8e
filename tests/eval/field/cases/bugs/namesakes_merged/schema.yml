version: 2
models:
- name: dim_tour_guides
  description: Tour guides of all agencies.
  columns:
  - name: guide_key
    data_tests:
    - unique
    - not_null
  - name: guide_name
    data_tests:
    - not_null
