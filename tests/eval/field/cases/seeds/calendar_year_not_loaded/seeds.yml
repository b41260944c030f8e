version: 2
seeds:
- name: raw_allotment_roll
  config:
    column_types:
      is_live: varchar
