version: 2
models:
- name: footbridge_year_summary
  description: Mean daily crossings and the nth busiest hourly count, per bridge and year.
