version: 2
models:
- name: artshop_search_conversion
  description: Conversion from search to opening a product, aggregated.
