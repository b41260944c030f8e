version: 2
models:
- name: gywold_chairs
  description: Officers of local co-ops, each with the slate they stood for. Where
    an officer stood for several over time, the latest is used.
  columns:
  - name: coop_code
    description: Registry code of the co-op
  - name: coop_name
    description: Name of the co-op
  - name: first_name
    description: First name of the officer
  - name: last_name
    description: Last name of the officer
  - name: role
    description: Office held
  - name: slate
    description: Label of the slate
  - name: tier
    description: Tier of the office
  - name: term_start
    description: First day of the term
