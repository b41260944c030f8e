version: 2
models:
- name: vet_practitioner_imaging
  description: Service categories, flagged from codes.
