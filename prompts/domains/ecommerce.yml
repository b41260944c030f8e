version: 1
name: ecommerce
status_columns: [status, state]
exclude:
  - [returned, return, fully_returned, fully returned]
  - [refunded, refund, fully_refunded, fully refunded]
  - [cancelled, canceled, cancel]
near_misses: [return, refund, cancel, void]
metrics: [revenue, sales, spend, spent, spending, purchases, turnover, ltv, clv, lifetime_value, aov, order_value]
inclusive_words: [gross, gmv, lost, returned, returns, refunded, refunds, cancelled, canceled, booked, potential, including, incl, all]
entities: [order, sale, purchase, transaction, invoice, checkout, payment, charge, booking, receipt, reservation, trip, ride, rental]
may_be_negative: [balance, lifetime_value, ltv, clv, margin, profit, net, adjustment, discount]
guidance: |
  Revenue counts what the customer kept and paid for. Returned, refunded and cancelled orders stay out
  of it, unless the column's name or description says that it is gross. An order with no status stays in.
  An order has many items and may have many payments: add each up to the order before joining them.
  A customer with no orders has a count of 0 and no dates, and that is no fault.
