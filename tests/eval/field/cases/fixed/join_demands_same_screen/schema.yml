version: 2
models:
- name: vinyl_tip_funnel
  description: Product openings and basket additions by source, aggregated.
