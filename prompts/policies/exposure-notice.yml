title: Tell the owners of the exposures
guidance: >-
  A dashboard or application reads what changed, and dbt cannot test it. Get its owner's approval
  before the merge.
applies_to:
  - when: [exposure]
    at_least: medium
