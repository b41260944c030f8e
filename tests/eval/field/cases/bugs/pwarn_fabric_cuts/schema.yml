version: 2
models:
- name: pwarn_cuts
  description: Every cut made by the fabric cutter.
  columns:
  - name: cut_id
    description: Identifies the cut.
    tests:
    - unique
    - not_null
  - name: roll_id
    description: The roll it was cut from.
    tests:
    - not_null
  - name: position_in_roll
    description: Its place in the order of cuts on the roll.
  - name: roll_finished_at
    description: When the roll was finished.
    tests:
    - not_null
  - name: loaded_at
    description: When the roll's records were loaded.
    tests:
    - not_null
  - name: allowed_cm
    description: Length the order allowed for the cut.
    tests:
    - not_null
  - name: used_cm
    description: Length used in making the cut.
    tests:
    - not_null
  - name: succeeded
    description: Whether the cut came out well.
