version: 2
models:
- name: kwiv_species
  description: Fish species.
  columns:
  - name: species_id
    description: The species' identifier.
    tests:
    - not_null
  - name: species_name
    description: Its name.
  - name: short_code
    description: Its three-letter code.
    tests:
    - not_null
  - name: min_size_cm
    description: Smallest size that may be landed.
    tests:
    - not_null
