version: 2
models:
- name: bikeshop_events
  description: The shop events of the sessions in the current run, deduplicated.
