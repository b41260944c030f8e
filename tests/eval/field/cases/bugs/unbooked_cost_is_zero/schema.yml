version: 2
models:
- name: hamper_margins
  description: Sales from the shop and warehouse systems, with their costs.
