version: 2
models:
- name: ward_high_risk_people
  description: People with at least one high-risk condition (heart, lung or kidney disease), with their flags.
  columns:
  - name: person_id
    data_tests:
    - not_null
