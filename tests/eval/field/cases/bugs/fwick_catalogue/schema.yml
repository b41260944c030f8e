version: 2
models:
- name: fwick_dim_items
  columns:
  - name: item_sk
  - name: sku
  - name: listing_id
  - name: item_type
  - name: brand_id
  - name: colour_code
  - name: pack_code
