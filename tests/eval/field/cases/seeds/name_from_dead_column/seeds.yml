version: 2
seeds:
- name: raw_brigade_returns
  config:
    column_types:
      brigade: varchar
