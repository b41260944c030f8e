version: 2
models:
- name: zwolt_site_performance
  description: Traffic figures from the shop, recipe and cookery class sites.
  columns:
  - name: id
    description: Surrogate key
    tests:
    - unique
    - not_null
