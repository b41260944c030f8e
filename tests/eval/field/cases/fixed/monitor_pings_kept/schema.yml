version: 2
models:
- name: permit_portal_views
  description: Page views of the permit portal.
  columns:
  - name: hit_id
    data_tests:
    - unique
    - not_null
