version: 2
seeds:
- name: raw_meshnet_exports
  config:
    column_types:
      fees_base_units: bigint
