version: 2
models:
- name: daily_merchant_spend
  description: Card spend by day and merchant.
