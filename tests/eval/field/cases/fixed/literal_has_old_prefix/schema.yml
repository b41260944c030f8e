version: 2
models:
- name: excise_import_lines
  description: Import lines that fall under excise.
