version: 2
models:
- name: eywold_arrays_with_zones
  description: Solar arrays from the aerial survey joined to the grid zones.
  columns:
  - name: survey_release
    description: Version of the aerial survey
  - name: flown
    description: When the imagery was taken
  - name: outline
    description: Bounding box of the array
  - name: zone_code
    description: Code of the grid zone
  - name: zone_name
    description: Name of the grid zone
  - name: zone_class
    description: Class of the grid zone
