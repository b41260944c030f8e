version: 2
models:
- name: van_home_garage_steps
  description: Candidate home garages of each van, with the step that found them.
