title: Retire a model only when nothing refs it
guidance: >-
  Give the model a deprecation_date and move its readers first. dbt leaves the old table in the
  warehouse, where it goes stale, so drop it yourself.
applies_to:
  - rules: [model-removed, model-renamed]
