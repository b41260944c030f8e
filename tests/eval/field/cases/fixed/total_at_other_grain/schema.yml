version: 2
models:
- name: coach_lifetime_totals
  description: One row of lifetime totals.
