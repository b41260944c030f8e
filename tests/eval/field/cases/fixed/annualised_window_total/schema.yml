version: 2
models:
- name: saver_yields
  description: Recent yield of each savings account.
