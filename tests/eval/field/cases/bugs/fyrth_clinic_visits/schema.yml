version: 2
models:
- name: fyrth_visits
  columns:
  - name: visit_id
    description: Identifier of the visit
  - name: pet_id
    description: Identifier of the registered pet
  - name: visited_on
    description: Day of the visit
  - name: reason
    description: Why the pet was brought in
  - name: pet_species
    description: Species of the pet
  - name: pet_age
    description: Age of the pet in years
  - name: age_band
    description: Age group of the pet
  - name: branch
    description: Branch that saw the pet
