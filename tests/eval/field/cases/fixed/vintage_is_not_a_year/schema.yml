version: 2
models:
- name: school_surroundings_filled
  description: Surroundings of each school by year, with gaps filled.
