version: 2
models:
- name: library_locations
  description: 'Branches and hubs, one row each. The grain is mixed: it holds both branch rows and hub rows.'
  columns:
  - name: site_id
    data_tests:
    - unique
  - name: region_id
    data_tests:
    - relationships:
        arguments:
          to: ref('stg_library_regions')
          field: region_id
