version: 2
seeds:
- name: raw_camping_order_items
  config:
    column_types:
      created_at: timestamptz
