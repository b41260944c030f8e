version: 2
models:
- name: farm_plot_drought
  columns:
  - name: plot_id
    data_tests:
    - not_null
  - name: crop_year
    data_tests:
    - not_null
