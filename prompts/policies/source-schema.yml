title: Absorb a source's change in staging
guidance: >-
  Confirm the change with whoever loads the source. Have the staging model keep its column names, so
  that nothing further down has to change.
applies_to:
  - rules: ["source-*"]
