version: 2
models:
- name: dywold_port_years
  description: Cargo and vessel calls by port and year, with the classifications of
    the national register.
  columns:
  - name: port_code
    data_tests:
    - not_null
  - name: year
    data_tests:
    - not_null
  - name: size_class
    description: Size class from the register, for grouping.
  - name: cargo_kt
    description: Cargo handled, thousand tonnes.
