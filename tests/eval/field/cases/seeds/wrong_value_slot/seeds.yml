version: 2
seeds:
- name: raw_cab_trip_fields
  config:
    column_types:
      real_value: double
