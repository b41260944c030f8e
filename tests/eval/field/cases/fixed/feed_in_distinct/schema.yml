version: 2
models:
- name: ports_in_use
  description: Ports that appear in freight legs.
