version: 2
models:
- name: plot_latest_letting
  description: The most recent letting of each plot.
  columns:
  - name: plot_no
    data_tests:
    - unique
