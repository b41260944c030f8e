version: 1
name: market
status_columns: [stage]
exclude:
  - [spoiled, spoilt]
near_misses: [spoil]
metrics: [takings]
inclusive_words: [gross]
entities: [order]
may_be_negative: [balance]
guidance: |
  Spoiled goods are not paid for.
