version: 2
models:
- name: choir_membership_spells
  description: Spells of choir membership with singer attributes; an open spell ends on 30 June.
  columns:
  - name: placement_id
    data_tests:
    - unique
    - not_null
