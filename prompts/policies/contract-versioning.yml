title: A contract changes through a new version
guidance: >-
  Keep the SQL and the contract in step. To remove or narrow what the contract promises, add a model
  version and keep the old one until its deprecation_date.
applies_to:
  - rules: ["contract-*", latest-version-changed]
  - rules: [column-removed, column-renamed, "type-*", model-removed]
    when: [contract]
