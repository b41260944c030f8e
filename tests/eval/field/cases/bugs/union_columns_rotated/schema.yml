version: 2
models:
- name: homecare_exclusions
  description: Reasons to exclude frail people from quality measures.
