version: 2
models:
- name: rainfall_pair_fits
  description: Regression slopes and intercepts for pairs of nearby stations, worked out at regular dates.
