version: 2
models:
- name: linen_sales_cover
  description: Quantities sold per SKU over the last four weeks.
