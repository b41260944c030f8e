version: 1
name: financial
status_columns: [status, state]
exclude:
  - [voided, void]
  - [cancelled, canceled]
  - [failed, declined, rejected]
near_misses: [void, cancel, revers, refund, return, draft, fail]
metrics: [revenue, income, sales, spend, expense, billed, invoiced, collected, mrr, arr]
inclusive_words: [gross, lost, voided, cancelled, canceled, failed, declined, rejected, attempted, including, incl, all]
entities: [invoice, transaction, payment, charge, bill, entry, journal, ledger, order, sale, expense]
may_be_negative: [balance, net, profit, margin, income, equity, adjustment, variance, amount]
guidance: |
  Voided, cancelled and failed documents never moved money, so they stay out of totals. A reversal or a
  refund did move money: it usually has a row of its own with the opposite sign, and both rows count.
  Balances are read at a date and are never added across dates. Amounts in different currencies are never
  added before conversion. Negative balances are ordinary.
