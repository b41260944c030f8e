version: 2
models:
- name: fct_brigade_staffing
  description: Yearly staffing returns of fire brigades.
