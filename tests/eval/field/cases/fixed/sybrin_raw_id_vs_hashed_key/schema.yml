version: 2
models:
- name: sybrin_dim_kiosks
  description: All kiosks known to the field sales app.
