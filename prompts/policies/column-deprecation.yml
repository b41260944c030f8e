title: Retire a column in two steps
guidance: >-
  Add the new column first and move every reader to it. Drop the old one in a later change, once
  nothing reads it, queries from outside dbt included.
applies_to:
  - rules: [column-removed, column-renamed, source-column-removed]
