version: 2
models:
- name: rehab_stay_summary
  description: Everything needed to analyse inpatient stays, in one table.
