version: 2
models:
- name: supplier_town_quality
  description: Completeness of the town field.
