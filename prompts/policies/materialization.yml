title: Weigh a change of materialization
guidance: >-
  It changes cost, freshness and grants. A view runs on every read, and an ephemeral model has no
  relation for anything outside dbt to query.
applies_to:
  - rules: [materialization-changed]
