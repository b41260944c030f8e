version: 2
models:
- name: mywen_base_missing_item_backfill
  description: Pack names with their missing ids made up by rule.
  columns:
  - name: pack_name || item_title || pack_id
    tests:
    - not_null
    - unique
