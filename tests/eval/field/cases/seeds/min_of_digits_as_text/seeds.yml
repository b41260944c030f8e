version: 2
seeds:
- name: raw_bridge_defects
  config:
    column_types:
      priority_code: varchar
