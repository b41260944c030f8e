version: 2
models:
- name: fywold_ponds_with_parishes
  description: Ponds from the aerial survey joined to the parish boundaries.
  columns:
  - name: survey_release
    description: Version of the aerial survey
  - name: flown
    description: When the imagery was taken
  - name: outline
    description: Bounding box of the pond
  - name: parish_code
    description: Code of the parish
  - name: parish_name
    description: Name of the parish
  - name: parish_class
    description: Class of the parish
