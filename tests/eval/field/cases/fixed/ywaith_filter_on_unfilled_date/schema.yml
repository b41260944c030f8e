version: 2
models:
- name: ywaith_dim_pupil
  description: 'Present details of every pupil who has ever enrolled: one row per pupil, with the latest school
    and home zone.'
  columns:
  - name: pupil_id
    description: Identifier of the pupil.
    tests:
    - unique
    - not_null
  - name: school_id
    description: Latest school.
  - name: zone_code
    description: Zone of the current address.
