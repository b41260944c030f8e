version: 2
models:
- name: bookshop_stock_detail
  description: Stock with section and shelf names.
