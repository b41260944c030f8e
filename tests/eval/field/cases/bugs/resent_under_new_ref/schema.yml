version: 2
models:
- name: orchard_payouts
  description: Payouts to growers, in their latest state.
  columns:
  - name: payout_id
    data_tests:
    - not_null
  - name: amount
    data_tests:
    - not_null
