version: 2
models:
- name: teashop_shop_events
  description: The shop events of the sessions in the current run, deduplicated.
