version: 2
models:
- name: twarl_dim_checks
  description: Every check in the inspection app, with the checklist, section and check levels flattened into one
    table.
