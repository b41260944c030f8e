version: 2
models:
- name: seedshop_search_funnel
  description: Previews and basket additions, aggregated.
