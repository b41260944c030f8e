version: 2
models:
- name: field_soil_filled
  description: Fields with gaps in soil type filled from the nearest block.
