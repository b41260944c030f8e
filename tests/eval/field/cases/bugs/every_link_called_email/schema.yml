version: 2
models:
- name: petfood_email_funnel
  description: Clicks and orders by source, aggregated.
