version: 2
models:
- name: iycor_dim_household
  description: The present picture of every household that has ever had a contract,
    one row each, active or not. Supplier details come from the latest contract. Households
    with no occupant count are left out.
  columns:
  - name: household_id
    description: Identifies the household
    tests:
    - not_null
    - unique
  - name: is_active
    description: Whether the latest contract is still running
  - name: supplier_code
    description: Supplier on the latest contract
  - name: zone_code
    description: Zone of the home address
