version: 2
models:
- name: ringroad_slowdowns
  description: 'Finds bottlenecks: a slow station whose next station down the road is much faster.'
