version: 2
models:
- name: sprintnet_transactions
  data_tests:
  - expression_is_true:
      arguments:
        expression: fee_usd >= 0
  columns:
  - name: sent_on
    data_tests:
    - not_null
