version: 2
models:
- name: gwain_stg_depot_stock
  columns:
  - name: depot_name
  - name: part_code
  - name: depot_id
  - name: part_id
  - name: on_hand
  - name: total_on_hand
  - name: backorderable
  - name: kit
  - name: captured_at
  - name: last_changed
  - name: captured_on
