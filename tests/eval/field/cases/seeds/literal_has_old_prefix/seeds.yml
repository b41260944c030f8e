version: 2
seeds:
- name: raw_tariff_headings
  config:
    column_types:
      chapter: varchar
