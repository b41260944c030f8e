version: 2
models:
- name: fct_museum_checkouts
  description: Ticket desk checkouts.
