title: Do not depend on the order of columns
guidance: >-
  A UNION of `*`, an INSERT without a column list and a CSV export all match columns by position.
  Name the columns there.
applies_to:
  - rules: [columns-reordered]
  - when: [positional]
