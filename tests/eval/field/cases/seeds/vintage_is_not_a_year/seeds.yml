version: 2
seeds:
- name: raw_school_years
  config:
    column_types:
      year: varchar
- name: raw_school_data_vintages
  config:
    column_types:
      year: varchar
      radon_vintage: varchar
      air_vintage: varchar
- name: raw_school_surroundings
  config:
    column_types:
      year: varchar
