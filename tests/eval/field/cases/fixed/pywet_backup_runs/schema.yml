version: 2
models:
- name: pywet_backup_runs_base
  description: Runs of the hosted backup service.
  columns:
  - name: run_id
    description: Identifies a run.
    tests:
    - not_null
    - unique
  - name: account_id
    tests:
    - not_null
  - name: started_at
    tests:
    - not_null
