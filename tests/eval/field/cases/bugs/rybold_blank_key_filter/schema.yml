version: 2
models:
- name: rybold_dim_item
