version: 2
models:
- name: bwarl_shared_locations
  description: Each storage location that more than one mount points to.
