version: 2
models:
- name: patient_languages
  description: The national language records, cut down to the fields that the person index needs.
  columns:
  - name: person_id
    data_tests:
    - unique
    - not_null
