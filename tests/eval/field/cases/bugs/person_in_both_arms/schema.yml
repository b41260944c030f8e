version: 2
models:
- name: all_donors
  description: Donors from the postal and online systems.
  columns:
  - name: donor_id
    data_tests:
    - not_null
