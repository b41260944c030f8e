version: 2
models:
- name: jyfen_int_brake_findings
  description: Brake faults and their clearances, one row a finding, feeding the warranty
    register. Faults come from the BRK_FAULT group and clearances from BRK_CLEARED.
  columns:
  - name: finding_id
    description: Identifies the finding
  - name: vehicle_id
    description: Identifies the vehicle
  - name: found_on
    description: Day it was recorded
  - name: code
    description: Fault or clearance code
  - name: source_group_id
    description: The group the code belongs to
  - name: is_fault_code
    description: True for BRK_FAULT
  - name: is_cleared_code
    description: True for BRK_CLEARED
