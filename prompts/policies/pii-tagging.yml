title: Mark personal data wherever it lands
guidance: >-
  Give the column `meta: {pii: true}` or the tag `pii` in every model that outputs it, or hash it or
  leave it out. dbt does not pass marks downstream.
applies_to:
  - rules: ["pii-*"]
