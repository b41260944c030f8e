version: 2
models:
- name: pet_usual_vets
  columns:
  - name: pet_id
    data_tests:
    - unique
    - not_null
