- id: dbt-workflow-review
  name: dbt-workflow review
  description: Shows what the change breaks downstream. It needs no rebuilt table.
  entry: dbt-workflow review --base HEAD
  language: system
  files: \.(sql|ya?ml|csv|py)$
  pass_filenames: false
  require_serial: true
